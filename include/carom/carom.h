/* The whole engine. Each header is the reference for its part. */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include "circles.h"
#include "core.h"
#include "events.h"
#include "fixtures.h"
#include "pairs.h"
#include "query.h"
#include "snapshot.h"
#include "world.h"

#endif
