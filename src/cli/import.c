/* carom import */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output.h"

#include <carom/scene.h>
#include <stdlib.h>

int crm_command_import(int argc, char **argv) {
    crm_output output = {.flag = "--out", .path = "-"};
    const crm_option options[] = {
        {"out", "FILE", "Write the scene here (default: standard output)", .text = &output.path},
        {0}};
    const crm_usage usage = {
        "LEVEL.svg", 1, 1,
        "Prints the scene of a drawing from Inkscape, Figma or Illustrator. Shapes become "
        "fixtures.\nJSON in a shape's description or name adds keys, and {\"circle\": true} sets a "
        "circle free.\n`run` and `play` also take the drawing itself.",
        options};
    crm_words operands;
    int status = crm_parse_options(argc, argv, &usage, &operands);
    status = status ? status : crm_outputs_open(&output, 1);
    if (status) {
        return status;
    }
    char *json = NULL;
    carom_message message = {""};
    status = crm_outputs_spare(&output, 1, operands.items[0]);
    if (!status) {
        status = crm_check(carom_scene_import(&json, operands.items[0], &message), message.text);
    }
    if (!status) {
        fputs(json, output.file);
    }
    free(json);
    return crm_outputs_close(&output, 1, status);
}
