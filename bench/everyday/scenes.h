/* Thirteen ordinary scenes, of the sort that users build first. Each is closed. */
#ifndef BENCH_EVERYDAY_SCENES_H
#define BENCH_EVERYDAY_SCENES_H

#include "engines/layout.h"

enum {
    EVERYDAY_SCENES = 13
};

typedef struct everyday_scene {
    const char *name;
    layout (*make)(int circles);
    const char *box2d_target, *chipmunk_target; /* at the usual size; may be NULL */
} everyday_scene;

extern const everyday_scene everyday_scenes[EVERYDAY_SCENES];

layout dense_gas(int circles);
/* Balls at rest, well apart, in a square about the origin. The world has no sides. */
layout loose_cloud(int circles);

#endif
