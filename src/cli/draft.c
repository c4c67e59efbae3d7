#include "cli/draft.h"

#include "cli/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum {
    MAX_DRAFT_NAMES = 1000,
    NEW_FILE_MODE = 0666,
    CHUNK = 1 << 16
};

static bool choose_name(crm_draft *draft, int attempt) {
    char name[64];
    snprintf(name, sizeof name, ".carom-%ld-%d.part", (long)getpid(), attempt);
    return crm_path_beside(draft->name, draft->target, name);
}

/* Gives the draft a free name: by linking the nameless file, or with -1 by creating one. */
static int claim_name(crm_draft *draft, int nameless) {
    char handle[64];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", nameless);
    for (int attempt = 0; attempt < MAX_DRAFT_NAMES && choose_name(draft, attempt); attempt++) {
        int result = nameless < 0
                         ? open(draft->name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE)
                         : linkat(AT_FDCWD, handle, AT_FDCWD, draft->name, AT_SYMLINK_FOLLOW);
        if (result >= 0) {
            return result;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    draft->name[0] = '\0';
    return -1;
}

/* A file with no name leaves nothing behind, even if the program is killed. */
static int create_file(crm_draft *draft) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (access("/proc/self/fd", X_OK) == 0 && crm_path_beside(folder, draft->target, ".")) {
        int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0) {
            return descriptor;
        }
    }
#endif
    return claim_name(draft, -1);
}

static bool is_mount_point(const char *path) {
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx about;
    return statx(AT_FDCWD, path, 0, 0, &about) == 0 && about.stx_attributes & STATX_ATTR_MOUNT_ROOT;
#else
    (void)path;
    return false;
#endif
}

static bool copy_access_list(int from, int to) {
#ifdef __linux__
    static const char key[] = "system.posix_acl_access";
    char list[CHUNK];
    ssize_t size = fgetxattr(from, key, list, sizeof list);
    if (size >= 0) {
        return fsetxattr(to, key, list, (size_t)size, 0) == 0;
    }
    fremovexattr(to, key); /* one that the folder gave */
#endif
    (void)from;
    (void)to;
    return true;
}

static bool copy_rights(int from, int to) {
    struct stat old;
    struct stat made;
    if (fstat(from, &old) != 0 || fstat(to, &made) != 0) {
        return false;
    }
    fchmod(to, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)); /* FAT, for one, has no modes */
    bool same_owners = old.st_uid == made.st_uid && old.st_gid == made.st_gid;
    return copy_access_list(from, to) && (same_owners || fchown(to, old.st_uid, old.st_gid) == 0);
}

/* Keeps errno, and returns `outcome`. */
static bool close_after(bool outcome, int descriptor) {
    int error = errno;
    close(descriptor);
    errno = error;
    return outcome;
}

int crm_draft_create(crm_draft *draft) {
    int old = open(draft->target, O_WRONLY | O_CLOEXEC);
    if (old < 0) {
        return errno == ENOENT ? create_file(draft) : -1;
    }
    int descriptor = create_file(draft);
    draft->to_be_copied =
        descriptor >= 0 && (is_mount_point(draft->target) || !copy_rights(old, descriptor));
    if (draft->to_be_copied) {
        fchmod(descriptor, S_IRUSR | S_IWUSR);
    }
    return close_after(descriptor >= 0, old) ? descriptor : -1;
}

static bool reserve_room(const crm_draft *draft, off_t size) {
    int target = open(draft->target, O_WRONLY | O_CLOEXEC);
    if (target < 0) {
        return errno == ENOENT;
    }
    bool reserved = true;
#ifdef FALLOC_FL_KEEP_SIZE
    reserved = fallocate(target, FALLOC_FL_KEEP_SIZE, 0, size) == 0 ||
               (errno != ENOSPC && errno != EDQUOT);
#endif
    (void)size;
    return close_after(reserved, target);
}

bool crm_draft_secure(crm_draft *draft, int descriptor) {
    return fsync(descriptor) == 0 && (draft->name[0] || claim_name(draft, descriptor) >= 0) &&
           (!draft->to_be_copied || reserve_room(draft, lseek(descriptor, 0, SEEK_END)));
}

static bool copy_contents(int from, int to) {
    char chunk[CHUNK];
    for (off_t at = 0;;) {
        ssize_t size = pread(from, chunk, sizeof chunk, at);
        if (size == 0) {
            return ftruncate(to, at) == 0 && fsync(to) == 0;
        }
        ssize_t written = size < 0 ? -1 : pwrite(to, chunk, (size_t)size, at);
        if (written <= 0) {
            return false;
        }
        at += written;
    }
}

bool crm_draft_commit(crm_draft *draft, int descriptor) {
    int target = draft->to_be_copied ? open(draft->target, O_WRONLY | O_CLOEXEC) : -1;
    if (target < 0 && rename(draft->name, draft->target) == 0) {
        draft->name[0] = '\0';
        return true;
    }
    /* Not every system tells beforehand that it will refuse a rename. */
    target = target < 0 ? open(draft->target, O_WRONLY | O_CLOEXEC) : target;
    if (target < 0 || !close_after(copy_contents(descriptor, target), target)) {
        return false;
    }
    crm_draft_discard(draft);
    return true;
}

void crm_draft_discard(crm_draft *draft) {
    if (draft->name[0]) {
        unlink(draft->name);
        draft->name[0] = '\0';
    }
}
