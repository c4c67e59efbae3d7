/* The whole engine: link with carom. Each header is the reference for its part. Scenes (scene.h),
 * drawing (draw.h) and soap films (film.h) are libraries of their own. */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include "batch.h"
#include "circles.h"
#include "core.h"
#include "events.h"
#include "fixtures.h"
#include "pairs.h"
#include "query.h"
#include "snapshot.h"
#include "world.h"

#endif
