#include <salvo/detail/step/stepper.hpp>
#include <salvo/flight.hpp>
#include <salvo/overlaps.hpp>
#include <salvo/scene.hpp>

#include "part.hpp"

#include <salvo/salvo.hpp>
