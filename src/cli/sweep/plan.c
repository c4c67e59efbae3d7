#include "cli/sweep/plan.h"

#include "cli/failure.h"
#include "cli/jamming.h"
#include "cli/meter.h"
#include "cli/sweep/vary.h"
#include "cli/text.h"
#include "cli/watch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t FNV_BASIS = 0xcbf29ce484222325, FNV_PRIME = 0x100000001b3;

bool crm_plan_is_count(const crm_plan *plan, int32_t column) {
    return column >= CRM_FIGURE_COUNT && column < CRM_FIGURE_COUNT + plan->name_count;
}

int32_t crm_plan_choice(const crm_plan *plan, int64_t combination, int varied) {
    for (int i = plan->vary.count - 1; i > varied; i--) {
        combination /= plan->varied[i].count;
    }
    return (int32_t)(combination % plan->varied[varied].count);
}

const char *crm_varied_value(const crm_varied *varied, int32_t choice) {
    return varied->overrides[choice] + strlen(varied->path) + 1;
}

void crm_put_run_names(FILE *file, const crm_plan *plan) {
    fputs("seed,", file);
    for (int i = 0; i < plan->vary.count; i++) {
        const char *path = plan->varied[i].path;
        bool is_also_a_figure = strcmp(path, "steps") == 0 || strcmp(path, "temperature") == 0;
        fputs(is_also_a_figure ? "scene." : "", file);
        crm_put_csv_text(file, path);
        fputc(',', file);
    }
}

void crm_put_run_values(FILE *file, const crm_plan *plan, int64_t run) {
    fprintf(file, "%" PRId64 ",", plan->first_seed + run % plan->seed_count);
    for (int i = 0; i < plan->vary.count; i++) {
        int32_t choice = crm_plan_choice(plan, run / plan->seed_count, i);
        crm_put_csv_text(file, crm_varied_value(&plan->varied[i], choice));
        fputc(',', file);
    }
}

void crm_name_combination(const crm_plan *plan, int64_t combination, int first, char *text,
                          size_t size) {
    *text = '\0';
    for (int i = first; i < plan->vary.count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%s%s", i > first ? ", " : "",
                 plan->varied[i].overrides[crm_plan_choice(plan, combination, i)]);
    }
}

carom_status crm_plan_load(const crm_plan *plan, int64_t run, int threads, carom_scene **scene,
                           carom_message *message) {
    const char *overrides[CRM_MAX_WORDS + CRM_MAX_VARIED];
    int32_t count = plan->source.overrides.count;
    memcpy(overrides, plan->source.overrides.items, (size_t)count * sizeof *overrides);
    for (int i = 0; i < plan->vary.count; i++) {
        overrides[count++] =
            plan->varied[i].overrides[crm_plan_choice(plan, run / plan->seed_count, i)];
    }
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = threads;
    runtime.index = plan->source.index;
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.overrides = overrides;
    options.override_count = count;
    options.seed = plan->first_seed + run % plan->seed_count;
    options.runtime = &runtime;
    options.source = plan->scene;
    carom_status status =
        plan->text ? carom_scene_load(scene, plan->text, plan->text_size, &options, message)
                   : carom_scene_open(scene, plan->scene, &options, message);
    if (!status && plan->source.inputs) {
        status = carom_scene_read_inputs(*scene, plan->source.inputs);
        snprintf(message->text, sizeof message->text, "%s", carom_scene_error(*scene));
    }
    return status;
}

static carom_scene_info info_of(carom_scene *scene) {
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    carom_scene_get_info(scene, &info);
    return info;
}

int64_t crm_plan_steps(const crm_plan *plan, carom_scene *scene) {
    return plan->source.steps == CAROM_NONE ? info_of(scene).steps : plan->source.steps;
}

/* Read once, so that editing the file does not change a sweep that is under way. What is not a
 * readable file is left to carom_scene_open, which knows the bundled scenes and words the errors.
 */
static int read_scene(crm_plan *plan) {
    FILE *file = strcmp(plan->scene, "-") == 0 ? stdin : fopen(plan->scene, "rb");
    if (!file) {
        return 0;
    }
    FILE *copy = open_memstream(&plan->text, &plan->text_size);
    bool copied = copy;
    char chunk[BUFSIZ];
    for (size_t total = 0, size = 1; copied && size > 0 && total <= CAROM_MAX_SCENE_BYTES;
         total += size) {
        size = fread(chunk, 1, sizeof chunk, file);
        copied = fwrite(chunk, 1, size, copy) == size;
    }
    copied = copy && fclose(copy) == 0 && copied;
    if (ferror(file)) {
        free(plan->text);
        plan->text = NULL;
    }
    if (file != stdin) {
        fclose(file);
    }
    if (plan->text && carom_is_snapshot(plan->text, plan->text_size)) {
        return crm_refuse("%s is a snapshot, which takes no seed and no --vary; sweep a scene",
                          plan->scene);
    }
    return copied ? 0 : crm_fail("out of memory");
}

static void mix(uint64_t *mark, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *mark = (*mark ^ ((const unsigned char *)bytes)[i]) * FNV_PRIME;
    }
}

static void mix_text(uint64_t *mark, const char *text) {
    mix(mark, text, strlen(text) + 1);
}

/* A snapshot holds all that the scene, its overrides and the tables that it reads come to. */
static bool mix_scene(crm_plan *plan, carom_scene *scene) {
    size_t size = 0;
    carom_scene_save(scene, NULL, 0, &size);
    void *snapshot = malloc(size);
    bool saved = snapshot && carom_scene_save(scene, snapshot, size, &size) == CAROM_OK;
    mix(&plan->marks[CRM_ROW], snapshot, saved ? size : 0);
    free(snapshot);
    return saved;
}

static void finish_marks(crm_plan *plan) {
    char settings[256];
    uint64_t *mark = &plan->marks[CRM_ROW];
    snprintf(settings, sizeof settings, "%s %" PRId64 " %" PRId64 " %" PRId64 " %d %a %d",
             carom_version(), plan->first_seed, plan->seed_count, plan->source.steps, plan->until,
             plan->discard, plan->with_msd);
    mix_text(mark, settings);
    for (int i = 0; i < plan->vary.count; i++) {
        for (int32_t choice = 0; choice < plan->varied[i].count; choice++) {
            mix_text(mark, plan->varied[i].overrides[choice]);
        }
    }
    snprintf(settings, sizeof settings, "%" PRId64 " %a", plan->every, plan->bin_width);
    plan->marks[CRM_HISTOGRAMS] = *mark;
    mix_text(&plan->marks[CRM_HISTOGRAMS], settings);
}

static bool name_columns(crm_plan *plan, const crm_summary *summary) {
    size_t size = 0;
    FILE *header = open_memstream(&plan->header, &size);
    if (!header) {
        return false;
    }
    crm_put_run_names(header, plan);
    crm_put_summary_header(header, summary);
    fprintf(header, ",limited_steps,stopped,%shash,run,sweep\n", plan->timings ? "seconds," : "");
    int64_t count = CRM_FIGURE_COUNT + summary->name_count;
    plan->columns = calloc((size_t)count + CRM_MEASURE_COUNT, sizeof *plan->columns);
    plan->name_count = (int32_t)summary->name_count;
    plan->measured = summary->measured;
    bool named = fclose(header) == 0 && plan->columns;
    for (int64_t i = 0; named && i < count; i++) {
        bool figure = i < CRM_FIGURE_COUNT;
        named = asprintf(&plan->columns[i], figure ? "%s" : "counts.%s",
                         figure ? CRM_FIGURE_NAMES[i]
                                : summary->counts[i - CRM_FIGURE_COUNT].name) >= 0;
        plan->column_count += named;
    }
    for (int i = 0; named && i < CRM_MEASURE_COUNT; i++) {
        if (plan->measured >> i & 1) {
            named = (plan->columns[plan->column_count] = strdup(CRM_MEASURE_NAMES[i])) != NULL;
            plan->column_count += named;
        }
    }
    return named;
}

static bool same_columns(const crm_plan *plan, const crm_summary *summary) {
    bool same = plan->name_count == summary->name_count;
    for (int64_t i = 0; same && i < summary->name_count; i++) {
        same = strcmp(plan->columns[CRM_FIGURE_COUNT + i] + strlen("counts."),
                      summary->counts[i].name) == 0;
    }
    return same;
}

static int take_in(crm_plan *plan, carom_scene *scene, const char *name) {
    crm_summary summary;
    bool first = !plan->header;
    bool summarised = crm_summarise(scene, &summary) == CAROM_OK;
    summary.measured |= plan->with_msd << CRM_MSD;
    if (!summarised || !mix_scene(plan, scene) || (first && !name_columns(plan, &summary))) {
        return crm_fail("out of memory");
    }
    const char *fault = crm_meter_check(&(crm_meter){plan->discard}, carom_scene_world(scene),
                                        crm_plan_steps(plan, scene));
    fault = !fault && plan->until == CRM_UNTIL_JAMMED ? crm_jamming_check(scene) : fault;
    if (fault) {
        return crm_refuse("%s%s%s%s", *name ? "with " : "", name, *name ? ": " : "", fault);
    }
    if (!same_columns(plan, &summary)) {
        return crm_refuse("--vary %s: its named fixtures differ from the first combination's, so "
                          "their rows would not share columns",
                          name);
    }
    carom_scene_info info = info_of(scene);
    if (plan->first_seed == CAROM_NONE) {
        plan->first_seed = info.seed;
    }
    if (info.warning && first && plan->outputs) {
        crm_say("%s", info.warning);
    }
    return crm_outputs_spare(plan->outputs, plan->output_count, info.table_path);
}

static int check_combination(crm_plan *plan, int64_t combination) {
    carom_scene *scene = NULL;
    carom_message message = {""}, name;
    crm_name_combination(plan, combination, 0, name.text, sizeof name.text);
    carom_status loaded = crm_plan_load(plan, combination * plan->seed_count, 1, &scene, &message);
    char why[2 * sizeof message + 16];
    snprintf(why, sizeof why, "%s%s%s%s", *name.text ? "with " : "", name.text,
             *name.text ? ": " : "", message.text);
    int status = loaded ? crm_check(loaded, why) : take_in(plan, scene, name.text);
    carom_scene_destroy(scene);
    return status;
}

int crm_plan_make(crm_plan *plan) {
    int status = crm_read_ranges(plan);
    status = status ? status : crm_outputs_spare(plan->outputs, plan->output_count, plan->scene);
    status =
        status ? status : crm_outputs_spare(plan->outputs, plan->output_count, plan->source.inputs);
    status = status ? status : read_scene(plan);
    plan->marks[CRM_ROW] = FNV_BASIS;
    for (int64_t i = 0; !status && i < plan->combinations; i++) {
        status = check_combination(plan, i);
    }
    if (!status) {
        finish_marks(plan);
    }
    return status;
}

void crm_plan_free(crm_plan *plan) {
    for (crm_varied *varied = plan->varied; varied < plan->varied + CRM_MAX_VARIED; varied++) {
        for (int32_t i = 0; i < varied->count; i++) {
            free(varied->overrides[i]);
        }
        free(varied->overrides);
        free(varied->path);
    }
    for (int32_t i = 0; i < plan->column_count; i++) {
        free(plan->columns[i]);
    }
    free(plan->columns);
    free(plan->header);
    free(plan->text);
}
