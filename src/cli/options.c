#include "cli/options.h"

#include "cli/failure.h"
#include "cli/text.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1, /* what getopt_long gives for one */
    FIRST_OPTION = 256,
    HELP_COLUMN = 24
};

static const double LARGEST_WHOLE = 9007199254740991.0;

bool crm_parse_integer(const char *text, int64_t *integer) {
    double number = 0;
    if (!crm_parse_number(text, &number) || number != floor(number) ||
        fabs(number) > LARGEST_WHOLE) {
        return false;
    }
    *integer = (int64_t)number;
    return true;
}

static int add_word(crm_words *words, const char *word) {
    if (words->count == CRM_MAX_WORDS) {
        return crm_refuse("too many arguments: the limit is %d of a kind", CRM_MAX_WORDS);
    }
    words->items[words->count++] = word;
    return 0;
}

static int read_choice(const crm_option *option, const char *text) {
    const char *word = option->value;
    for (int32_t position = 0; *word; position++) {
        size_t length = strcspn(word, "|");
        if (length == strlen(text) && memcmp(word, text, length) == 0) {
            *option->choice = position + (int32_t)option->low;
            return 0;
        }
        word += length + (word[length] == '|');
    }
    return crm_refuse("--%s takes %s, not \"%s\"", option->name, option->value, text);
}

static int read_amount(const crm_option *option, const char *text) {
    double number = 0;
    bool valid = crm_parse_number(text, &number) && number >= option->low && number <= option->high;
    if (!valid || (option->integer && !crm_parse_integer(text, option->integer))) {
        return crm_refuse(option->integer
                              ? "--%s takes a whole number from %.0f to %.0f, not \"%s\""
                              : "--%s takes a number from %g to %g, not \"%s\"",
                          option->name, option->low, option->high, text);
    }
    if (option->number) {
        *option->number = number;
    }
    return 0;
}

static int read_option(const crm_option *option, const char *text) {
    if (option->flag) {
        *option->flag = true;
        return 0;
    }
    if (!*text || strncmp(text, "--", 2) == 0) {
        return crm_refuse("--%s needs a value: %s", option->name, option->value);
    }
    if (option->text) {
        *option->text = text;
        return 0;
    }
    if (option->list) {
        return add_word(option->list, text);
    }
    return option->choice ? read_choice(option, text) : read_amount(option, text);
}

static int print_help(const char *command, const crm_usage *usage) {
    printf("Usage: carom %s %s [OPTION]...\n\n%s\n\nOptions:\n", command, usage->operands,
           usage->about);
    for (const crm_option *option = usage->options; option->name; option++) {
        int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
    printf("%-*s%s\n", HELP_COLUMN, "  --help", "Print this help");
    return CRM_EXIT_HELPED;
}

static int check_operands(const char *command, const crm_usage *usage, const crm_words *operands) {
    if (operands->count < usage->least) {
        return crm_refuse("%s needs %s; see `carom %s --help`", command, usage->operands, command);
    }
    if (operands->count > usage->most) {
        return crm_refuse("too many arguments, from \"%s\" on; see `carom %s --help`",
                          operands->items[usage->most], command);
    }
    return 0;
}

static bool is_negative_number(const char *word) {
    return word[0] == '-' && (isdigit((unsigned char)word[1]) || word[1] == '.');
}

static int take(int found, const char *word, const char *command, const crm_usage *usage,
                crm_words *operands) {
    switch (found) {
    case OPERAND:
        return add_word(operands, word);
    case 'h':
        return print_help(command, usage);
    case ':':
        return crm_refuse("%s needs a value", word);
    case '?':
        return crm_refuse("%s has no option %s; see `carom %s --help`", command, word, command);
    default:
        return read_option(&usage->options[found - FIRST_OPTION], optarg);
    }
}

int crm_parse_options(int argc, char **argv, const crm_usage *usage, crm_words *operands) {
    struct option known[CRM_MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < CRM_MAX_OPTIONS && usage->options[i].name; i++) {
        const crm_option *option = &usage->options[i];
        known[i + 1] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                       NULL, FIRST_OPTION + i};
    }
    operands->count = 0;
    int status = 0;
    while (!status && optind < argc) {
        const char *word = argv[optind];
        int found = OPERAND;
        if (is_negative_number(word)) {
            optind++;
        } else {
            found = getopt_long(argc, argv, "-:h", known, NULL);
        }
        if (found == -1) {
            break;
        }
        status = take(found, word, argv[0], usage, operands);
    }
    while (!status && optind < argc) {
        status = add_word(operands, argv[optind++]);
    }
    return status ? status : check_operands(argv[0], usage, operands);
}

crm_option crm_threads_option(int64_t *threads) {
    return (crm_option){"threads", "N", "Threads to use (default: the cores at hand)",
                        .integer = threads, .high = CAROM_MAX_THREADS};
}

crm_option crm_index_option(int32_t *index) {
    return (crm_option){"index", "auto|grid|quadtree|brute", "Changes the speed, never the result",
                        .choice = index};
}

crm_option crm_json_option(bool *json) {
    return (crm_option){"json", NULL, "Print only the summary, as one JSON object", .flag = json};
}

crm_option crm_steps_option(int64_t *steps) {
    return (crm_option){"steps", "N", "Steps to take (default: the scene's `steps`)",
                        .integer = steps, .high = CRM_MAX_STEPS};
}

crm_option crm_set_option(crm_words *overrides) {
    return (crm_option){"set", "PATH=VALUE", "Override a key of the scene; may be repeated",
                        .list = overrides};
}

crm_option crm_seed_option(int64_t *seed) {
    return (crm_option){"seed", "N", "Use this seed in place of the scene's", .integer = seed,
                        .high = LARGEST_WHOLE};
}

crm_option crm_inputs_option(const char **path) {
    return (crm_option){"inputs", "FILE", "Replay timed presses: a table of time,control,value",
                        .text = path};
}
