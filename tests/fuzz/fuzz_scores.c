/* Any bytes are a file of best scores, which a game's menu can take. */
#include "as_file.h"
#include "cli/play/scores.h"

#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char home[] = "/tmp/carom-fuzz-XXXXXX", folder[64], path[80];

static void remove_home(void) {
    unlink(path);
    rmdir(folder);
    rmdir(home);
}

static void make_home(const char *scores) {
    if (!mkdtemp(home) || setenv("XDG_DATA_HOME", home, 1) || atexit(remove_home)) {
        abort();
    }
    snprintf(folder, sizeof folder, "%s/carom", home);
    snprintf(path, sizeof path, "%s/scores.txt", folder);
    if (mkdir(folder, S_IRWXU) || symlink(scores, path)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *file = as_file(data, size);
    static crm_app *app;
    if (!app) {
        make_home(file);
        if (crm_app_create(&app, &(crm_app_setup){0}, (char[CRM_MESSAGE_SIZE]){0})) {
            abort();
        }
    }
    static crm_scores scores;
    crm_load_scores(&scores, app, NULL);
    /* What has only been read is no new record, to be saved again. */
    if (crm_app_take_high_score(app, &(int64_t){0})) {
        abort();
    }
    return 0;
}
