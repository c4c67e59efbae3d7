/* Usage: resume STEPS <SNAPSHOT >SNAPSHOT
 * Goes on from a snapshot with the engine alone, and prints the hash to standard error. */
#include <carom/carom.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char **argv) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    static char snapshot[1 << 24];
    size_t size = fread(snapshot, 1, sizeof snapshot, stdin);
    carom_world *world = NULL;
    if (argc != 2 || carom_world_create(&world, NULL, NULL)) {
        return 2;
    }
    uint64_t hash = 0;
    carom_status failed = carom_world_restore(world, snapshot, size) ||
                          carom_world_advance(world, strtol(argv[1], NULL, 10)) ||
                          carom_world_save(world, snapshot, sizeof snapshot, &size) ||
                          carom_world_hash(world, &hash);
    if (failed) {
        fprintf(stderr, "%s\n", carom_world_error(world));
    } else {
        fwrite(snapshot, 1, size, stdout);
        fprintf(stderr, "%016" PRIx64 "\n", hash);
    }
    carom_world_destroy(world);
    return failed;
}
