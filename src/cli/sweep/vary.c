#include "cli/sweep/vary.h"

#include "cli/failure.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const int64_t MAX_RUNS = 1000000000000;

static int read_seeds(crm_plan *plan) {
    plan->first_seed = CAROM_NONE;
    plan->seed_count = 1;
    if (!plan->seeds) {
        return 0;
    }
    char first[64];
    const char *dots = strstr(plan->seeds, "..");
    size_t length = dots ? (size_t)(dots - plan->seeds) : strlen(plan->seeds);
    snprintf(first, sizeof first, "%.*s", (int)length, plan->seeds);
    int64_t last = 0;
    if (length >= sizeof first || !crm_parse_integer(first, &plan->first_seed) ||
        !crm_parse_integer(dots ? dots + 2 : first, &last) || plan->first_seed < 0 ||
        last < plan->first_seed) {
        return crm_refuse("--seeds takes A..B, whole numbers with 0 <= A <= B, not \"%s\"",
                          plan->seeds);
    }
    plan->seed_count = last - plan->first_seed + 1;
    return 0;
}

/* Up to a comma that is in no JSON array, object or string. */
static size_t value_length(const char *text) {
    size_t length = 0;
    bool quoted = false;
    for (int depth = 0; text[length] && (quoted || depth > 0 || text[length] != ','); length++) {
        char c = text[length];
        if (quoted && c == '\\' && text[length + 1]) {
            length++;
        }
        quoted ^= c == '"';
        depth += quoted ? 0 : (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    return length;
}

static const char *trim(const char *text, size_t *length) {
    for (; *length > 0 && *text == ' '; --*length) {
        text++;
    }
    while (*length > 0 && text[*length - 1] == ' ') {
        --*length;
    }
    return text;
}

static int read_values(crm_varied *varied, const char *word, const char *values) {
    varied->overrides = calloc(strlen(values) + 1, sizeof *varied->overrides);
    for (bool more = true; more; values++) {
        size_t length = value_length(values), kept = length;
        const char *value = trim(values, &kept);
        if (kept == 0) {
            return crm_refuse("--vary %s: value %d is empty", word, varied->count + 1);
        }
        char *override = NULL;
        if (!varied->overrides ||
            asprintf(&override, "%s=%.*s", varied->path, (int)kept, value) < 0) {
            return crm_fail("out of memory");
        }
        varied->overrides[varied->count++] = override;
        values += length;
        more = *values;
    }
    return 0;
}

static int read_varied(crm_plan *plan, int position) {
    const char *word = plan->vary.items[position];
    for (const char *c = word; *c; c++) {
        if (iscntrl((unsigned char)*c)) {
            return crm_refuse("--vary %s: holds a control character", word);
        }
    }
    size_t before = strcspn(word, "="), length = before;
    const char *path = trim(word, &length);
    if (length == 0 || !word[before]) {
        return crm_refuse("--vary takes PATH=V1,V2,..., not \"%s\"", word);
    }
    crm_varied *varied = &plan->varied[position];
    varied->path = strndup(path, length);
    if (!varied->path) {
        return crm_fail("out of memory");
    }
    if (strcmp(varied->path, "seed") == 0) {
        return crm_refuse("--vary %s: seeds are varied by --seeds A..B", word);
    }
    if (strcmp(varied->path, "steps") == 0 && plan->source.steps != CAROM_NONE) {
        return crm_refuse("--vary %s would have no effect beside --steps", word);
    }
    for (int i = 0; i < position; i++) {
        if (strcmp(plan->varied[i].path, varied->path) == 0) {
            return crm_refuse("--vary names %s twice; give all its values at once", varied->path);
        }
    }
    return read_values(varied, word, word + before + 1);
}

int crm_read_ranges(crm_plan *plan) {
    if (plan->vary.count > CRM_MAX_VARIED) {
        plan->vary.count = 0;
        return crm_refuse("too many --vary options: the limit is %d", CRM_MAX_VARIED);
    }
    int status = read_seeds(plan);
    plan->combinations = 1;
    for (int i = 0; !status && i < plan->vary.count; i++) {
        status = read_varied(plan, i);
        plan->combinations *= plan->varied[i].count;
        if (!status && plan->combinations > CRM_MAX_COMBINATIONS) {
            status = crm_refuse("--vary makes too many combinations: the limit is %d",
                                CRM_MAX_COMBINATIONS);
        }
    }
    if (status) {
        return status;
    }
    if (plan->seed_count > MAX_RUNS / plan->combinations) {
        return crm_refuse("--seeds %s makes too many runs: the limit is 1e12", plan->seeds);
    }
    plan->runs = plan->seed_count * plan->combinations;
    return 0;
}
