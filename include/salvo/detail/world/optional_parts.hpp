// The state of the parts that a World has only if a game asks for them.
//
// Each has its code in a file of its own: materials.hpp, rewind.hpp, regions.hpp and planes.hpp. The tick reaches that
// through a pointer, which only the call that brings the part in sets. See step/optional_code.hpp.
#pragma once

#include "../../shots.hpp"
#include "../../world/events.hpp"
#include "../../world/level.hpp"
#include "../../world/patterns.hpp"
#include "bodies.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class WorldState;

/// A game's answer to a strike that is pending.
template <std::size_t N>
using Answerer = FunctionRef<Answer<N>(const StrikeEvent<N>&)>;

struct KnownMaterial {
    u8 number = 0;
    MaterialRules rules{};

    friend bool operator==(const KnownMaterial&, const KnownMaterial&) = default;
};

inline constexpr u32 longest_history = 1024;

/// The bodies as one tick found them.
template <std::size_t N>
struct PastTick {
    Fixed pace{1};
    Bodies<N> bodies;
};

/// A shot that has these many ticks to catch up on.
struct LateShot {
    ShotId shot{};
    u32 ticks = 0;

    friend bool operator==(const LateShot&, const LateShot&) = default;
};

template <std::size_t N>
struct Region {
    BodyId body{};
    Target<N> area{};  ///< It is measured from the body's pivot.
    u32 ahead = 0;
    std::vector<ShotId> shots{};  ///< In order.

    friend bool operator==(const Region&, const Region&) = default;
};

/// Where a pattern's plane was when its shots last moved. It lasts for as long as they do.
struct Sheet {
    PatternId pattern{};
    PatternPlane plane{};
    Vec<3> origin{};

    friend bool operator==(const Sheet&, const Sheet&) = default;
};

/// The shot of the world that a flat shot has become.
struct Twin {
    u32 generation = 0;  ///< That of the flat shot.
    ShotId shot{};
    bool is_driven = false;   ///< If not, it flies straight and needs the flat shot no more.
    bool may_change = false;  ///< Whether more than its course may, as while it has a script.

    friend bool operator==(const Twin&, const Twin&) = default;
};

/// What the patterns of a 3D world act on.
struct FlatShots {
    Shots<2> shots{0};
    std::vector<Twin> twins{};    ///< By the slot of the flat shot, up to the last that has one.
    std::vector<Sheet> sheets{};  ///< In order of pattern.
    bool edited = false;          ///< Whether the game may have changed a twin since the last tick began.

    friend bool operator==(const FlatShots&, const FlatShots&) = default;
};

/// All of them that is saved as it is.
template <std::size_t N>
struct OptionalParts {
    std::vector<KnownMaterial> materials{};  ///< In order of number.
    u32 history = 0;
    std::vector<LateShot> late{};      ///< In order of id.
    std::vector<Region<N>> regions{};  ///< In order of body.
    /// In 2D it has no value, and names no pool, so that comparing worlds does not compile a pool's saves.
    std::optional<std::conditional_t<N == 3, FlatShots, bool>> flat{};

    [[nodiscard]] const MaterialRules* rules_of(u8 material) const noexcept {
        for (const KnownMaterial& known : materials)
            if (known.number == material) return &known.rules;
        return nullptr;
    }

    [[nodiscard]] std::size_t place_among_late(ShotId shot) const noexcept {
        const auto is_before = [&](const LateShot& one) { return one.shot < shot; };
        return static_cast<std::size_t>(std::partition_point(late.begin(), late.end(), is_before) - late.begin());
    }
    [[nodiscard]] u32 lateness(ShotId shot) const noexcept {
        const std::size_t place = place_among_late(shot);
        return place < late.size() && late[place].shot == shot ? late[place].ticks : 0;
    }

    friend bool operator==(const OptionalParts&, const OptionalParts&) = default;
};

/// Working memory that only the code behind a pointer knows the type of. A copy starts with none.
class Workspace {
public:
    Workspace() = default;
    Workspace(const Workspace& /*other*/) noexcept {}
    Workspace(Workspace&&) noexcept = default;
    Workspace& operator=(const Workspace&) = delete;
    Workspace& operator=(Workspace&&) noexcept = default;
    ~Workspace() = default;

    /// It must always be asked for the same type.
    template <class T>
    [[nodiscard]] T& as() const {
        if (!held_) held_ = std::make_shared<T>();
        return *static_cast<T*>(held_.get());
    }

private:
    mutable std::shared_ptr<void> held_;
};

/// A copy of the world takes these along, and `restore` brings them all.
template <std::size_t N>
struct WorldCode {
    /// Measures a strike on the target of this index, by a shot of this shape, and gives its material's answer.
    Answer<N> (*meet_material)(const WorldState<N>&, const SceneState<N>&, u32, const SweptShot<N>&,
                               StrikeEvent<N>&) = nullptr;
    void (*catch_up)(WorldState<N>&, Answerer<N>) = nullptr;
    /// Looks for shots in regions just before they move: all of them, or in a tick that is `ago` only those that are
    /// `late`, which are in order.
    void (*find_entries)(WorldState<N>&, const Bodies<N>&, u32 ago, std::span<const ShotId> late) = nullptr;
    /// Finishes the events of regions, once the shots have moved.
    void (*find_endings)(WorldState<N>&) = nullptr;
    void (*play_planes)(WorldState<N>&, u32 turns, Fixed lead) = nullptr;
    void (*report_to_planes)(WorldState<N>&) = nullptr;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
