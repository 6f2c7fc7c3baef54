// The hot loops, written once. Each back end includes this file in its own namespace, after its wide type.
// There are no lambdas here, because compilers disagree on whether one inherits the instruction set.

SALVO_INLINE Lanes splat_signed(i32 value) { return splat(static_cast<u32>(value)); }
SALVO_INLINE Lanes pick(Lanes mask, Lanes a, Lanes b) { return b ^ ((a ^ b) & mask); }

#include "scans.inl"

#include "coasting.inl"
#include "crossings.inl"
#include "flying.inl"
#include "seeking.inl"
#include "sprites.inl"
#include "stirs.inl"
#include "strips.inl"

struct Kernels : Scans,
                 CoastingKernel,
                 CrossingKernel,
                 FlyingKernel,
                 SeekingKernel,
                 SpriteKernel,
                 StirKernel,
                 StripKernels {
    static constexpr const char* name = back_end;
};
