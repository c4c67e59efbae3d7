#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/output.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const struct command {
    const char *name, *purpose;
    int (*run)(int argc, char **argv);
} COMMANDS[] = {
    {"run", "Simulate a scene, or go on from a snapshot", crm_command_run},
    {"pairs", "Find the touching pairs in a table of circles", crm_command_pairs},
    {"predict", "Print a circle's coming path", crm_command_predict},
    {"play", "Play a game, or watch a scene, in a window", crm_command_play},
    {"shape", "Find the film of least area round given volumes", crm_command_shape},
    {"sweep", "Run a scene for many seeds and values", crm_command_sweep},
    {"import", "Turn an SVG drawing into a scene", crm_command_import},
    {"scenes", "List the bundled scenes, or print one", crm_command_scenes},
};
static const size_t COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS;

static void print_help(FILE *file) {
    fputs("Usage: carom COMMAND [OPTION]...\n\n"
          "An exact, fast engine for circles that bounce and merge.\n\nCommands:\n",
          file);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(file, "  %-9s %s\n", COMMANDS[i].name, COMMANDS[i].purpose);
    }
    fputs("\n`carom COMMAND --help` lists a command's options; `carom --version` prints the "
          "version.\nTo begin, try: carom run demo --picture demo.png\n",
          file);
}

static int dispatch(int argc, char **argv) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(argv[0], COMMANDS[i].name) == 0) {
            return COMMANDS[i].run(argc, argv);
        }
    }
    return crm_refuse("unknown command \"%s\"; `carom --help` lists the commands", argv[0]);
}

static int obey(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return CRM_EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("carom %s\n", carom_version());
        return 0;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        return dispatch(2, (char *[]){argv[2], "--help", NULL});
    }
    if (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
        strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return 0;
    }
    return dispatch(argc - 1, argv + 1);
}

/* Otherwise an output file could get the number of a closed standard stream, and its text too. */
static void hold_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

int main(int argc, char **argv) {
    hold_standard_streams();
    /* A closed pipe or a cap on file size is to be a failed write, which is cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int status = obey(argc, argv);
    if (status == CRM_EXIT_HELPED) {
        status = 0;
    }
    return status ? status : crm_flush_stdout();
}
