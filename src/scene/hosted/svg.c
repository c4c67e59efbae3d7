/* SVG text to a tree, by Expat, and so to a scene. */
#include "scene/drawing.h"
#include "scene/svg/import.h"

#define XML_DTD /* declares the limits on entities */
#include <expat.h>
#include <iconv.h>
#include <stdlib.h>

enum {
    /* Illustrator declares one for each style. Expat recurses through those that hold each other.
     */
    MOST_ENTITIES = 4096,
    /* How many times longer entities may make a file, once it has 8 MiB with them. */
    MOST_AMPLIFICATION = 4
};

typedef struct reader {
    XML_Parser parser;
    crm_svg *svg;
    carom_status status;
    int entities;
} reader;

/* Expat may call a handler once more after it is stopped. */
static void stop_if(reader *xml, carom_status status) {
    if (status) {
        xml->status = status;
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    reader *xml = context;
    if (!xml->status) {
        stop_if(xml, crm_svg_open(xml->svg, name, (uint32_t)XML_GetCurrentLineNumber(xml->parser)));
    }
    for (; !xml->status && *attributes; attributes += 2) {
        stop_if(xml, crm_svg_set(xml->svg, attributes[0], attributes[1]));
    }
}

static void on_end(void *context, const char *name) {
    reader *xml = context;
    (void)name;
    stop_if(xml, xml->status ? CAROM_OK : crm_svg_close(xml->svg));
}

static void on_text(void *context, const char *text, int size) {
    reader *xml = context;
    stop_if(xml, xml->status ? CAROM_OK : crm_svg_add_text(xml->svg, text, (size_t)size));
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int size, const char *base, const char *file, const char *public_id,
                      const char *notation) {
    reader *xml = context;
    (void)is_parameter, (void)value, (void)size, (void)base, (void)public_id, (void)notation;
    if (file) {
        stop_if(xml,
                crm_report(&xml->svg->message, CAROM_ERROR_FORMAT,
                           "the entity \"%.60s\" is outside the file, and is not opened", name));
    } else if (++xml->entities > MOST_ENTITIES) {
        stop_if(xml, crm_report(&xml->svg->message, CAROM_ERROR_LIMIT,
                                "a drawing may declare at most %d entities", MOST_ENTITIES));
    }
}

/* Expat knows UTF-8, UTF-16 and ISO-8859-1. For another of one byte a letter, it asks for a table.
 */
static int on_encoding(void *context, const char *name, XML_Encoding *encoding) {
    (void)context;
    iconv_t converter = iconv_open("UTF-16BE", name);
    if ((intptr_t)converter == -1) {
        return XML_STATUS_ERROR;
    }
    for (int byte = 0; byte < 256; byte++) {
        unsigned char letter = (unsigned char)byte, code[2] = {0};
        char *from = (char *)&letter, *to = (char *)code;
        size_t left = 1, room = sizeof code;
        iconv(converter, &from, &left, &to, &room);
        iconv(converter, NULL, NULL, &to, &room);
        encoding->map[byte] = room == 0 ? code[0] << 8 | code[1] : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

static carom_status explain(const reader *xml) {
    carom_message *message = &xml->svg->message;
    enum XML_Error error = XML_GetErrorCode(xml->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        return crm_out_of_memory(message);
    }
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        return crm_report(message, CAROM_ERROR_LIMIT,
                          "entities may make a large drawing at most %d times as long",
                          MOST_AMPLIFICATION);
    }
    int offset = 0, size = 0;
    const char *text = XML_GetInputContext(xml->parser, &offset, &size);
    bool is_letter = error == XML_ERROR_INVALID_TOKEN && text && offset < size &&
                     (unsigned char)text[offset] >= 0x80;
    return crm_report(message, CAROM_ERROR_FORMAT, "line %lu: not XML: %s%s",
                      (unsigned long)XML_GetCurrentLineNumber(xml->parser), XML_ErrorString(error),
                      is_letter || error == XML_ERROR_UNKNOWN_ENCODING ||
                              error == XML_ERROR_INCORRECT_ENCODING
                          ? "; save it as UTF-8"
                          : "");
}

static carom_status parse(crm_svg *svg, const char *text, size_t size) {
    if (size > CRM_SVG_MAX_BYTES) {
        return crm_report(&svg->message, CAROM_ERROR_LIMIT, "a drawing may have at most %d MiB",
                          CRM_SVG_MAX_BYTES >> 20);
    }
    reader xml = {XML_ParserCreateNS(NULL, ' '), svg};
    if (!xml.parser) {
        return crm_out_of_memory(&svg->message);
    }
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetEntityDeclHandler(xml.parser, on_entity);
    XML_SetUnknownEncodingHandler(xml.parser, on_encoding, NULL);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(xml.parser, MOST_AMPLIFICATION);
    if (XML_Parse(xml.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK && !xml.status) {
        xml.status = explain(&xml);
    }
    XML_ParserFree(xml.parser);
    return xml.status;
}

carom_status crm_load_drawing(carom_scene **scene, const void *bytes, size_t size,
                              const carom_scene_options *options, char **json,
                              carom_message *message) {
    crm_svg *svg = crm_svg_create();
    if (!svg) {
        return crm_out_of_memory(message);
    }
    char *text = NULL;
    carom_status status = parse(svg, bytes, size);
    status = status ? status : crm_svg_import(svg, options, scene, &text);
    if (status) {
        crm_message_set(message, "%s", crm_svg_error(svg));
        crm_message_place(message, options->source);
    } else if (json) {
        *json = text;
    } else {
        free(text);
    }
    crm_svg_destroy(svg);
    return status;
}
