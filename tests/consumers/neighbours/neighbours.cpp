#include <QtCore/QObject>

#include <X11/Xlib.h>
#include <glm/glm.hpp>

#include "every_header.hpp"

static_assert(salvo::to_units(glm::vec3(1.5F, -2, 0.25F), 256) == salvo::Vec<3>{384, -512, 64});
static_assert(salvo::from_units<glm::dvec2>({384, -512}, 256) == glm::dvec2(1.5, -2));
static_assert(salvo::from_units<XPoint>({384, INT32_MIN}, 256).y == -32768);
