/* Completes new rows from their bodies' traits. It is a part of rows_kernel.h. */

/* Directions that are spread evenly, however many are taken (Roberts, 2018). */
#define SPREAD_X 0xC13FA9A9U
#define SPREAD_Y 0x91E10DA5U

#define SET_NEW(field, value)                                                                      \
    f32s_store((field) + lane, f32s_choose(is_new, value, f32s_load((field) + lane)))

SIMD_INLINE f32s tilt(const crm_block *block, int lane, uint32_t spread) {
    return (f32s_from_signed(u32s_load(block->a + lane) / CRM_BODY_BYTES * spread) -
            f32s_from_signed(u32s_load(block->b + lane) / CRM_BODY_BYTES * spread)) *
           (0x1p-31F * (float)CRM_SLOP);
}

SIMD_INLINE void prepare(const crm_iteration *it, size_t number, int lane, extremes *most) {
    const f32s zero = {0};
    crm_block *block = &it->blocks[number];
    pair traits, place;
    gather((const crm_f4 *)it->traits, block, lane, &traits);
    gather(it->place, block, lane, &place);
    f32s sort = ROW(per_r), mass_a = traits.a[2], mass_b = traits.b[2];
    f32s r = f32s_lesser(traits.a[0], traits.b[0]), reach = traits.a[0] + traits.b[0];
    f32s product = mass_a * mass_b, total = mass_a + mass_b;
    i32s is_new = sort <= CRM_NEW_ROW, solved = (product > 0) & (sort > CRM_NEW_UNSOLVED_ROW);
    f32s per_total = f32s_choose(solved, 1 / total, zero), reduced = product * per_total;
    f32s x = ROW(x) + (place.a[0] - place.b[0]), y = ROW(y) + (place.a[1] - place.b[1]);
    /* Centres on one spot, or squeezed along one line, would never part unless it is tilted. */
    i32s deep = is_new & solved & (x * x + y * y < r * r);
    if (f32s_bits(deep)) {
        f32s tilt_x = r * tilt(block, lane, SPREAD_X), tilt_y = r * tilt(block, lane, SPREAD_Y);
        f32s_store(block->x + lane, f32s_choose(deep, ROW(x) + tilt_x, ROW(x)));
        f32s_store(block->y + lane, f32s_choose(deep, ROW(y) + tilt_y, ROW(y)));
        x = f32s_choose(deep, x + tilt_x, x);
        y = f32s_choose(deep, y + tilt_y, y);
    }
    f32s distance = f32s_sqrt(x * x + y * y + TINY_SQUARE), gap = distance - reach;
    /* The cached forces count only if there are any, and the two are still by each other. */
    i32s holds = solved & (gap < 2 * (float)CRM_CONTACT_GAP * r) & (ROW(normal_impulse) > 0);
    f32s most_force = (float)CRM_MOST_FORCE * r * reduced;
    holds &= ROW(normal_impulse) + f32s_greater(ROW(tangent_impulse), -ROW(tangent_impulse)) <
             most_force;

    /* Overlap that is new since the contact was cached came from growth or from placing. */
    f32s cached = ROW(offset), gained = f32s_lesser(ROW(separation), zero) - gap;
    f32s slop = f32s_greater(f32s_choose(holds, (float)CRM_SAG - zero, zero), it->slop - zero) * r;
    f32s placed = f32s_lesser(f32s_greater(cached, zero) + f32s_greater(gained, zero), -gap);
    f32s preload = f32s_choose(holds, f32s_greater(cached, r * -(float)CRM_PEAK_SAG), zero);
    f32s offset =
        f32s_choose(solved & ((gained > slop) | (cached > 0)), f32s_greater(placed, zero), preload);

    f32s per_r = 1 / r, per_distance = 1 / distance, per_reduced = 1 / reduced;
    SET_NEW(block->nx, x * per_distance);
    SET_NEW(block->ny, y * per_distance);
    SET_NEW(block->separation, gap + offset);
    SET_NEW(block->per_r, per_r);
    SET_NEW(block->share_a, mass_b * per_total);
    SET_NEW(block->share_b, mass_a * per_total);
    SET_NEW(block->normal_impulse, f32s_choose(holds, ROW(normal_impulse) * per_reduced, zero));
    SET_NEW(block->tangent_impulse, f32s_choose(holds, ROW(tangent_impulse) * per_reduced, zero));
    SET_NEW(block->friction, f32s_greater(traits.a[1], traits.b[1]));
    SET_NEW(block->moment, reduced * reach);
    SET_NEW(block->threshold,
            f32s_choose(sort < CRM_NEW_ROW, -1 - zero, f32s_lesser(traits.a[3], traits.b[3])));
    SET_NEW(block->reach, reach - offset);
    SET_NEW(block->offset, offset);
    most->offset = f32s_greater(f32s_greater(ROW(offset), -ROW(offset)) * ROW(per_r), most->offset);
    if (it->rolls) {
        crm_roll_block *roll = &it->rolls[number];
        SET_NEW(roll->lever_a, r / traits.a[0]);
        SET_NEW(roll->lever_b, r / traits.b[0]);
        SET_NEW(
            roll->impulse,
            f32s_choose(holds,
                        within(f32s_load(roll->impulse + lane) * per_r, most_force) * per_reduced,
                        zero));
    }
}
