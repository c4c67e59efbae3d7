/* carom scenes */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/options.h"

#include <carom/scene.h>
#include <stdio.h>

static int list_scene(const char *name) {
    /* The title is all that is wanted, so the circles are not made. */
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.overrides = (const char *const[]){"scatter=[]"};
    options.override_count = 1;
    size_t size = 0;
    const char *text = carom_bundled_text(name, &size);
    carom_scene *scene = NULL;
    carom_message message = {""};
    carom_status status = carom_scene_load(&scene, text, size, &options, &message);
    if (status) {
        return crm_check(status, message.text);
    }
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    carom_scene_get_info(scene, &info);
    printf("%-12s %s\n", name, info.title);
    carom_scene_destroy(scene);
    return 0;
}

static int print_scene(const char *name) {
    const char *text = carom_bundled_text(name, NULL);
    if (!text) {
        return crm_refuse("no bundled scene is called \"%s\"; `carom scenes` lists them", name);
    }
    fputs(text, stdout);
    return 0;
}

int crm_command_scenes(int argc, char **argv) {
    const crm_option options[] = {{0}};
    const crm_usage usage = {
        "[NAME]", 0, 1, "Lists the bundled scenes, or prints one as JSON to start your own from.",
        options};
    crm_words operands;
    int status = crm_parse_options(argc, argv, &usage, &operands);
    if (!status && operands.count == 1) {
        return print_scene(operands.items[0]);
    }
    for (int32_t i = 0; !status && carom_bundled_name(i); i++) {
        status = list_scene(carom_bundled_name(i));
    }
    return status;
}
