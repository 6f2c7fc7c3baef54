// The optional parts have files of their own, so that they build side by side.
#undef SALVO_WITH_JSON
#undef SALVO_WITH_BULLETML
#include <salvo/implementation.hpp>
