#include "part.hpp"

#include <salvo/detail/step/stepper.hpp>
#include <salvo/flight.hpp>
