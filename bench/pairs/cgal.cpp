#include "cgal.h"

#include "harness/harness.h"

#include <CGAL/Box_intersection_d/Box_with_info_d.h>
#include <CGAL/box_intersection_d.h>
#include <algorithm>
#include <vector>

namespace {

/* A box and the number of its circle. */
using Box = CGAL::Box_intersection_d::Box_with_info_d<double, 2, uint32_t>;

const std::ptrdiff_t cutoff = 2000; /* far faster here than CGAL's default of 10 */

std::vector<carom_pair> touching_pairs(const carom_search &search) {
    std::vector<Box> boxes;
    boxes.reserve(search.count);
    for (uint32_t i = 0; i < search.count; i++) {
        double x = search.at[2 * i], y = search.at[2 * i + 1], r = search.r[i];
        boxes.emplace_back(CGAL::Bbox_2(x - r, y - r, x + r, y + r), i);
    }
    std::vector<carom_pair> pairs;
    auto keep_if_touching = [&](const Box &one, const Box &other) {
        uint32_t a = std::min(one.info(), other.info()), b = std::max(one.info(), other.info());
        double dx = search.at[2 * a] - search.at[2 * b];
        double dy = search.at[2 * a + 1] - search.at[2 * b + 1];
        double sum = search.r[a] + search.r[b];
        if (dx * dx + dy * dy <= sum * sum) {
            pairs.push_back({a, b});
        }
    };
    CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), keep_if_touching, cutoff);
    return pairs;
}

} // namespace

double cgal_seconds(const carom_search *search, const carom_pair *pairs, int64_t count) {
    double start = bench_now();
    std::vector<carom_pair> found = touching_pairs(*search);
    double seconds = bench_now() - start;

    /* Carom's time includes putting the pairs in order; CGAL's does not. */
    std::sort(found.begin(), found.end(),
              [](carom_pair p, carom_pair q) { return p.a != q.a ? p.a < q.a : p.b < q.b; });
    bench_require(std::equal(found.begin(), found.end(), pairs, pairs + count,
                             [](carom_pair p, carom_pair q) { return p.a == q.a && p.b == q.b; }),
                  "CGAL's %zu pairs are not Carom's %lld", found.size(), (long long)count);
    return seconds;
}
