/* The new contents of a file, written beside it and then put in its place.
 *
 * That is a rename, which is atomic. Where a rename would fail, or would change the file's owner or
 * group, the draft is copied over the file instead. A failure sets errno. */
#ifndef CRM_CLI_DRAFT_H
#define CRM_CLI_DRAFT_H

#include <limits.h>
#include <stdbool.h>

typedef struct crm_draft {
    char target[PATH_MAX]; /* the file to replace, with links followed */
    char name[PATH_MAX];   /* the draft's own, while it has one */
    bool to_be_copied;
} crm_draft;

/* Set `target` first. Gives the descriptor to write to, which is the caller's to close, or -1. */
int crm_draft_create(crm_draft *draft);
/* Does all that may fail for lack of space, and leaves the target's contents as they are. */
bool crm_draft_secure(crm_draft *draft, int descriptor);
/* After a failure the draft is still there, under its name. */
bool crm_draft_commit(crm_draft *draft, int descriptor);
void crm_draft_discard(crm_draft *draft);

#endif
