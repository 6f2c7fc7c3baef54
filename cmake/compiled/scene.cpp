#include <salvo/detail/step/stepper.hpp>

#include "part.hpp"

#include <salvo/overlaps.hpp>
#include <salvo/scene.hpp>
