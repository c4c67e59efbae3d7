/* A scene from a file, or by the name of a bundled one. */
#include "base/sized.h"
#include "scene/buffer.h"
#include "scene/drawing.h"
#include "scene/hosted/file.h"

#include <carom/scene.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    CHUNK = 1 << 16
};

/* Above what a world of CAROM_MAX_CIRCLES saves. */
static const uint64_t MAX_SNAPSHOT_BYTES = 1ULL << 36;

/* Stops once the bytes are too many for a scene, which the loader then refuses. */
static carom_status read_all(FILE *file, crm_buffer *bytes, carom_message *message) {
    while (!feof(file)) {
        if (!crm_buffer_reserve(bytes, CHUNK)) {
            return crm_out_of_memory(message);
        }
        bytes->size += fread((char *)bytes->data + bytes->size, 1, CHUNK, file);
        if (ferror(file)) {
            return crm_file_failure(message);
        }
        if (bytes->size > CAROM_MAX_SCENE_BYTES && !carom_is_snapshot(bytes->data, bytes->size)) {
            break;
        }
        if ((uint64_t)bytes->size > MAX_SNAPSHOT_BYTES) {
            return crm_report(message, CAROM_ERROR_LIMIT, "a snapshot may have at most 64 GiB");
        }
    }
    return CAROM_OK;
}

static carom_status refuse_name(const char *name, carom_message *message) {
    crm_suggestion nearest = {name, NULL, 0, 0};
    for (int32_t i = 0; !strpbrk(name, "./") && carom_bundled_name(i); i++) {
        crm_suggestion_offer(&nearest, carom_bundled_name(i), strlen(carom_bundled_name(i)));
    }
    return nearest.word ? crm_report(message, CAROM_ERROR_NOT_FOUND,
                                     "no such file or bundled scene; the nearest bundled one is "
                                     "\"%s\"",
                                     nearest.word)
                        : crm_report(message, CAROM_ERROR_IO, "no such file");
}

static carom_status read_file(const char *path, crm_buffer *bytes, carom_message *message) {
    FILE *file = crm_file_open(path);
    if (!file) {
        return errno == ENOENT ? refuse_name(path, message) : crm_file_failure(message);
    }
    carom_status status = read_all(file, bytes, message);
    crm_file_close(file);
    if (!status && bytes->size >= 2 && memcmp(bytes->data, "\x1f\x8b", 2) == 0) {
        return crm_report(
            message, CAROM_ERROR_FORMAT,
            "it is compressed; unpack it with gunzip, or save a drawing as plain SVG");
    }
    return status;
}

carom_status carom_scene_open(carom_scene **scene, const char *path_or_name,
                              const carom_scene_options *options, carom_message *message) {
    carom_scene_options ours;
    carom_scene_options_init(&ours, sizeof ours);
    if (!path_or_name || (options && !crm_sized_read(&ours, sizeof ours, options))) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    ours.source = crm_file_name(path_or_name);
    size_t size = 0;
    const char *bundled = carom_bundled_text(path_or_name, &size);
    struct stat file;
    if (bundled && (stat(path_or_name, &file) != 0 || S_ISDIR(file.st_mode))) {
        return carom_scene_load(scene, bundled, size, &ours, message);
    }
    crm_buffer bytes = {0};
    carom_status status = read_file(path_or_name, &bytes, message);
    if (status) {
        crm_message_place(message, ours.source);
    } else {
        status = carom_scene_load(scene, bytes.data, bytes.size, &ours, message);
    }
    free(bytes.data);
    return status;
}

carom_status carom_scene_import(char **json, const char *path, carom_message *message) {
    if (!json || !path) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    crm_buffer bytes = {0};
    carom_scene *scene = NULL;
    carom_status status = read_file(path, &bytes, message);
    if (status == CAROM_ERROR_NOT_FOUND) {
        status = crm_report(message, CAROM_ERROR_IO, "no such file");
    } else if (!status && !crm_is_drawing(bytes.data, bytes.size)) {
        status = crm_report(message, CAROM_ERROR_FORMAT, "not an SVG drawing");
    } else if (!status) {
        status = crm_load_drawing(&scene, bytes.data, bytes.size, &options, json, message);
    }
    if (status) {
        crm_message_place(message, crm_file_name(path));
    }
    carom_scene_destroy(scene);
    free(bytes.data);
    return status;
}
