#include "cli/pairs_input.h"

#include "cli/failure.h"
#include "cli/options.h"
#include "cli/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Two files' boxes are the same if they differ by no more than printing to six digits does. */
static const double BOX_TOLERANCE = 1e-5;

const char *crm_pairs_file_name(const crm_pairs_file *file) {
    return strcmp(file->path, "-") == 0 ? "standard input" : file->path;
}

static int split_titles(crm_pairs_input *input) {
    const char **titles[] = {&input->reading.x, &input->reading.y, &input->reading.r};
    bool valid = (size_t)snprintf(input->titles, sizeof input->titles, "%s", input->columns) <
                 sizeof input->titles;
    char *rest = input->titles;
    for (size_t i = 0; valid && i < 3; i++) {
        const char *title = strsep(&rest, ",");
        *titles[i] = title ? title + strspn(title, " ") : "";
        valid = **titles[i];
        for (size_t k = 0; valid && k < i; k++) {
            if (strcmp(*titles[k], *titles[i]) == 0) {
                return crm_refuse("--columns names \"%s\" twice", *titles[i]);
            }
        }
    }
    return valid && !rest
               ? 0
               : crm_refuse("--columns takes three names or positions, as in east,north,size, not "
                            "\"%s\"",
                            input->columns);
}

/* Both empty: the axis does not wrap. */
static bool parse_period(const char *low_text, const char *high_text, double *period) {
    double low = 0, high = 0;
    if (!low_text || !high_text || (!*low_text && !*high_text)) {
        return low_text && high_text;
    }
    bool numbers = crm_parse_number(low_text, &low) && crm_parse_number(high_text, &high);
    *period = high - low;
    return numbers && *period >= CAROM_MIN_MAGNITUDE && *period <= CAROM_MAX_MAGNITUDE;
}

static int parse_box(crm_pairs_input *input) {
    char copy[256], *rest = copy;
    const char *parts[4];
    bool fits = (size_t)snprintf(copy, sizeof copy, "%s", input->box) < sizeof copy;
    for (size_t i = 0; i < 4; i++) {
        parts[i] = strsep(&rest, ",");
    }
    if (strcmp(input->box, "none") == 0 ||
        (fits && !rest && parse_period(parts[0], parts[2], &input->period.x) &&
         parse_period(parts[1], parts[3], &input->period.y))) {
        return 0;
    }
    return crm_refuse("--box takes X0,Y0,X1,Y1 with X0 < X1 and Y0 < Y1, or none, not \"%s\"",
                      input->box);
}

static int take_frame(crm_pairs_file *file, carom_status status, const carom_message *message) {
    if (status) {
        return crm_check(status, message->text);
    }
    if (carom_table_warning(file->table) && !file->has_warned) {
        crm_say("%s", carom_table_warning(file->table));
        file->has_warned = true;
    }
    carom_frame_init(&file->frame, sizeof file->frame);
    carom_table_get_frame(file->table, &file->frame);
    return crm_frames_sort(&file->sorted, file->table) ? 0 : crm_check(CAROM_ERROR_MEMORY, NULL);
}

static int open_file(crm_pairs_file *file, const carom_table_options *reading) {
    carom_message message = {""};
    return take_frame(file, carom_table_open(&file->table, file->path, reading, &message),
                      &message);
}

static int advance(crm_pairs_file *file) {
    carom_message message = {""};
    return take_frame(file, carom_table_next_frame(file->table, &message), &message);
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= BOX_TOLERANCE * a;
}

static int settle_box(crm_pairs_input *input) {
    const crm_pairs_file *files[] = {&input->ours, &input->against};
    if (input->box) {
        return 0;
    }
    for (size_t i = 0; i < 2; i++) {
        if (files[i]->path && files[i]->frame.box_fault) {
            return crm_refuse("%s: %s; give --box X0,Y0,X1,Y1, or --box none to leave out the "
                              "pairs across its sides",
                              crm_pairs_file_name(files[i]), files[i]->frame.box_fault);
        }
    }
    carom_vec ours = input->ours.frame.period, theirs = input->against.frame.period;
    input->period = ours.x + ours.y > 0 ? ours : theirs;
    if (theirs.x + theirs.y > 0 &&
        !(is_near(theirs.x, input->period.x) && is_near(theirs.y, input->period.y))) {
        return crm_refuse("the two files have different periodic boxes; choose with --box");
    }
    return 0;
}

static int check_in_step(const crm_pairs_input *input) {
    const carom_frame *ours = &input->ours.frame, *theirs = &input->against.frame;
    if (!input->in_step) {
        return 0;
    }
    if (strcmp(ours->label, theirs->label) != 0) {
        return crm_refuse("the two files are out of step: %s %s meets %s %s", ours->title,
                          ours->label, theirs->title, theirs->label);
    }
    if (ours->has_next != theirs->has_next) {
        return crm_refuse("%s ends at %s %s, and the other file goes on",
                          crm_pairs_file_name(ours->has_next ? &input->against : &input->ours),
                          ours->title, ours->label);
    }
    return 0;
}

static int open_against(crm_pairs_input *input) {
    const crm_pairs_file *ours = &input->ours, *against = &input->against;
    int status = open_file(&input->against, &input->reading);
    if (status) {
        return status;
    }
    bool ours_has_frames = ours->frame.title || carom_table_frame_title(ours->table);
    input->in_step = against->frame.has_next;
    if (input->in_step ? !ours->frame.title : !ours_has_frames && against->sorted.count > 1) {
        return crm_refuse("%s has frames that the first file cannot follow; give it first, or pool "
                          "them with --by none",
                          crm_pairs_file_name(against));
    }
    return check_in_step(input);
}

int crm_pairs_input_open(crm_pairs_input *input) {
    bool pooled = input->by && strcmp(input->by, "none") == 0;
    input->reading.frame = pooled ? NULL : input->by;
    input->reading.columns = CAROM_COLUMN_ID | (pooled ? 0 : CAROM_COLUMN_FRAME);
    if (input->against.path && !strcmp(input->ours.path, "-") &&
        !strcmp(input->against.path, "-")) {
        return crm_refuse("only one of the two tables can be standard input");
    }
    int status = input->columns ? split_titles(input) : 0;
    status = !status && input->box ? parse_box(input) : status;
    status = status ? status : open_file(&input->ours, &input->reading);
    status = !status && input->against.path ? open_against(input) : status;
    return status ? status : settle_box(input);
}

int crm_pairs_input_next(crm_pairs_input *input) {
    int status = advance(&input->ours);
    status = !status && input->in_step ? advance(&input->against) : status;
    status = status ? status : check_in_step(input);
    return status ? status : settle_box(input);
}

void crm_pairs_input_close(crm_pairs_input *input) {
    crm_frames_release(&input->ours.sorted);
    crm_frames_release(&input->against.sorted);
    carom_table_destroy(input->ours.table);
    carom_table_destroy(input->against.table);
}
