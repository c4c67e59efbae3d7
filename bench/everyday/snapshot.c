/* Usage: everyday_snapshot [SCENE]
 * Hands the everyday scenes to other languages: lists their names and steps, or writes one. */
#include "engines/engines.h"
#include "scenes.h"

#include "harness/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_snapshot(const layout *input) {
    carom_world *world = make_world(input, NULL);
    size_t size = 0;
    require_ok(world, carom_world_save(world, NULL, 0, &size));
    void *bytes = bench_allocate(1, size);
    require_ok(world, carom_world_save(world, bytes, size, &size));
    bench_require(fwrite(bytes, 1, size, stdout) == size, "the snapshot could not be written");
    free(bytes);
    carom_world_destroy(world);
}

int main(int argc, char **argv) {
    for (int i = 0; i < EVERYDAY_SCENES; i++) {
        layout input = everyday_scenes[i].make(2000);
        if (argc < 2) {
            printf("%s %d\n", everyday_scenes[i].name, input.steps);
        } else if (strcmp(argv[1], everyday_scenes[i].name) == 0) {
            write_snapshot(&input);
        }
        layout_free(&input);
    }
    return 0;
}
