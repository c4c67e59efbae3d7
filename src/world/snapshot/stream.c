#include "world/snapshot/stream.h"

uint64_t crm_pass_word(crm_stream *stream, uint64_t word) {
    if (stream->source) {
        stream->broken |= stream->at == stream->end;
        return stream->broken ? 0 : crm_load_word(stream->source, stream->at++);
    }
    if (stream->target) {
        crm_store_word(stream->target, stream->at, word);
    }
    stream->at++;
    stream->hash = crm_mix(stream->hash, word);
    return word;
}

int64_t crm_pass_int64(crm_stream *stream, int64_t value) {
    return (int64_t)crm_pass_word(stream, (uint64_t)value);
}

int32_t crm_pass_int32(crm_stream *stream, int32_t value) {
    int64_t wide = crm_pass_int64(stream, value);
    stream->broken |= wide != (int32_t)wide;
    return (int32_t)wide;
}

double crm_pass_double(crm_stream *stream, double value) {
    uint64_t bits = crm_pass_word(stream, crm_double_bits(value));
    /* Only one NaN is ever written. */
    stream->broken |= crm_double_bits(crm_bits_double(bits)) != bits;
    return crm_bits_double(bits);
}
