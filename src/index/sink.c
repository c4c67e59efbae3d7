#include "index/sink.h"

bool crm_sink_make_room(crm_sink *sink, size_t count) {
    if (sink->dropped + sink->pairs.count > sink->most) {
        sink->status = CAROM_ERROR_LIMIT;
        return false;
    }
    if (sink->pairs.capacity >= sink->keep) {
        sink->dropped += sink->pairs.count;
        sink->pairs.count = 0;
    }
    if (!CRM_RESERVE(sink->runtime, sink->pairs, sink->pairs.count + count)) {
        sink->status = CAROM_ERROR_MEMORY;
        return false;
    }
    return true;
}
