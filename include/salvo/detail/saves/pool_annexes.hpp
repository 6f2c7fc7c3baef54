// The bytes of what only some shots have: extras, keys and motions.
#pragma once

#include "binary.hpp"
#include "old_saves.hpp"
#include "pool_entries.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct SavedMotion {
    Motion<N> motion;
    SavedFlight<N> flight;
};

/// The end of an Annex. The shot's keys follow it, then its points, and then the waits of its keys.
template <std::size_t N>
struct SavedHistory {
    u16 keys = 0;
    u32 age = 0, beam_steps = 0;
    u16 points = 0;
    u32 phase = 0;
    FormerPause pause = 0;
    bool bounced = false, carried = false, spent = false, scripted = false;
    u16 keys_high = 0;  ///< The upper half of the count of keys.
    std::optional<StageTime> stages{};
    std::optional<Vec<N>> lap{};
    std::optional<Values> values{};
    std::optional<Styling> styling{};

    [[nodiscard]] static SavedHistory of(const History<N>& history, std::size_t key_count) noexcept {
        const auto& [its_phase, has_bounced, is_carried, has_spent, its_stages] = history.progress;
        SavedHistory saved{static_cast<u16>(key_count),
                           history.age,
                           history.beam_steps,
                           static_cast<u16>(history.points.size()),
                           its_phase,
                           0,
                           has_bounced,
                           is_carried,
                           has_spent,
                           history.scripted,
                           static_cast<u16>(key_count >> 16)};
        if (its_stages != StageTime{}) saved.stages = its_stages;
        if (history.lap != Vec<N>{}) saved.lap = history.lap;
        saved.values = history.values.only();
        saved.styling = history.styling.only();
        return saved;
    }

    friend bool operator==(const SavedHistory&, const SavedHistory&) = default;

    [[nodiscard]] bool has_only_age() const noexcept {
        return (keys | keys_high | points | beam_steps | phase) == 0 && pause == FormerPause{} && !bounced &&
               !carried && !spent && !scripted && !stages && !lap && !values && !styling;
    }
    [[nodiscard]] std::size_t key_count() const noexcept { return std::size_t{keys_high} << 16 | keys; }
    [[nodiscard]] Progress progress() const noexcept {
        return {phase, bounced, carried, spent, stages.value_or(StageTime{})};
    }
};

template <std::size_t N>
struct Annex {
    u32 index = 0;
    std::optional<SavedExtras<N>> shot;
    std::optional<SavedMotion<N>> moving;
    SavedHistory<N> history;

    [[nodiscard]] std::size_t waits() const noexcept { return shot && shot->rehit != 0 ? history.key_count() : 0; }

    [[nodiscard]] ShotDetails<N> details(const Shot<N>& whole, std::span<const SavedKey> keys,
                                         std::span<const Vec<N>> points,
                                         std::span<const u32> its_waits) const noexcept {
        return {whole,
                keys,
                moving ? &moving->motion : nullptr,
                moving ? &moving->flight : nullptr,
                {history.age, history.beam_steps, points, history.progress(), its_waits, history.scripted,
                 history.lap.value_or(Vec<N>{}), history.values, history.styling}};
    }
};

// clang-format off
template <std::size_t N> inline constexpr std::string_view described<SavedMotion<N>> = "Moving: motion flight";
template <std::size_t N> inline constexpr std::string_view described<SavedHistory<N>> =
    "History: keys age@2 beam_steps@2 points@2 phase@3 pause@3 bounced@3 carried@4 spent@4 scripted@4 keys_high@4 stages@4 lap@4 values@4 styling@4";
template <std::size_t N> inline constexpr std::string_view described<Annex<N>> = "Annex: index shot moving history";
// clang-format on

/// An annex for each shot that needs one, in slot order, and then `SlotSet::none` where the next index would be.
template <std::size_t N>
class ShotAnnexes {
public:
    static constexpr std::size_t least = 4;

    SALVO_FLATTEN static std::size_t size(const PoolState<N>& pool, u32 version) noexcept {
        Counter out{least, version};
        each<any_version>(pool, [&](const Source& source) {
            source.save(out);
            out.size += source.keys.size() * key_size + source.history->points.size() * point_size +
                        source.history->waits.size_bytes();
        });
        return out.size;
    }

    /// The lowest version that holds them all, if that is later than the one that the options need.
    static u32 version(const PoolState<N>& pool) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        const Motions<N>& motions = pool.motions();
        u32 version = pool.news().deaths().empty() ? detail::version_of(columns.struck, pool.options()) : 4;
        columns.lasers.members().each([&](u32 slot) { version = columns.lasers[slot].lap != Vec<N>{} ? 4 : version; });
        // Every other new field needs a new option, which sets the version already.
        if (!columns.extras.may_be_long() && !columns.extras.may_be_rare() && !motions.may_be_rare() &&
            !pool.news().may_be_scripted)
            return version;
        const SlotSet& live = pool.ids().live();
        for (u32 slot = live.first_from(0); slot != SlotSet::none; slot = live.first_from(slot + 1)) {
            if (columns.records[slot].scripted) version = 4;
            if (columns.is_rare(slot)) version = greater(version, version_of(columns.rare(slot)));
            if (pool.has_motion(slot) && motions.rules(slot).rare)
                version = greater(version, version_needed(motions.rules(slot).given));
            if (version == latest_pool_version) break;
            if (version == 1 && columns.records[slot].has_extra && columns.extras[slot].length != 0) version = 2;
        }
        return version;
    }

    /// `unreserved` is the number of keys past those that the options reserve.
    static u64 bound(u32 capacity, Options options, u64 unreserved) noexcept {
        // An annex never has a motion's `vel`, nor what the options rule out.
        const std::size_t absent =
            (options.motion ? Binary<std::array<Fixed, N>>::least : Binary<SavedMotion<N>>::bound(nullptr)) +
            (options.motion ? 0 : Binary<StageTime>::bound(nullptr) + Binary<Values>::least + Binary<Styling>::least) +
            (options.beams ? 0 : Binary<BeamRules>::least) + (options.trail != 0 ? 0 : point_size);
        return least + unreserved * (key_size + sizeof(u32)) +
               u64{capacity} * (Rule::bound(nullptr) - absent + options.keys * (key_size + sizeof(u32)) +
                                Lasers<N>::points_a_slot(options) * point_size);
    }

    static void save(const PoolState<N>& pool, Writer& out) noexcept {
        if (out.version == 1)
            save_each<1>(pool, out);
        else if (out.version >= latest_pool_version)
            save_each<latest_pool_version>(pool, out);
        else
            save_each<any_version>(pool, out);
        out.put(SlotSet::none);
    }

    // These two read through a copy of the Reader, which a compiler can keep in registers.

    SALVO_FLATTEN static bool validate(Reader& from, typename ShotEntries<N>::Finder entries, Options options,
                                       Validation& validation) {
        Reader in = from;
        Room room;
        Annex<N> annex;
        Shot<N> shot;
        for (u32 next = 0; has_bytes(in, least, validation);) {
            const u32 slot = Reader(in).get<u32>();
            if (slot == SlotSet::none) {
                in.take(least);
                from = in;
                return true;
            }
            if (slot < next || !entries.find(slot, shot))
                return validation.fault("slot ", slot, " has an annex, and is out of order or not live");
            if (!validate_annex(in, annex, shot, room, options, validation)) return validation.at(slot);
            next = slot + 1;
        }
        return false;
    }

    /// Call it after `ShotEntries::load`.
    SALVO_FLATTEN static void load(Reader& from, PoolState<N>& pool) {
        Reader in = from;
        Room room;
        Shot<N> shot;
        for (Annex<N> annex; Reader(in).get<u32>() != SlotSet::none;) {
            Rule::load(in, annex);
            if (annex.shot) {
                copy_fields(*annex.shot, shot);
                PoolLoader<N>(pool).put_extras(annex.index, shot);
            }
            if (annex.history.has_only_age() && !is_laser(shot)) [[likely]] {
                PoolLoader<N>(pool).put_age(annex.index, annex.history.age);
                if (const auto& moving = annex.moving)
                    pool.add_motion(annex.index, moving->motion, moving->flight.state(), moving->flight.waited);
                continue;
            }
            const std::span<SavedKey> keys = room.keys.first(annex.history.key_count());
            const std::span<Vec<N>> points(room.points, annex.history.points);
            for (SavedKey& key : keys) Binary<SavedKey>::load(in, key);
            for (Vec<N>& point : points) Binary<Vec<N>>::load(in, point);
            const std::span<u32> waits = room.waits.first(annex.waits());
            for (u32& wait : waits) Binary<u32>::load(in, wait);
            annex.details(shot, keys, points, waits).load(pool, annex.index);
        }
        in.take(least);
        from = in;
    }

private:
    using Rule = Binary<Annex<N>>;
    static constexpr u32 any_version = 0;
    static constexpr std::size_t key_size = 5, point_size = 4 * N;
    static constexpr std::size_t longest = sizeof(Annex<N>);  ///< In memory, every field takes as much or more.

    /// A list that is on the stack unless it is longer than a pool can reserve.
    template <class T>
    struct KeyList {
        KeyList() noexcept {}  // NOLINT(modernize-use-equals-default): it leaves the list unwritten
        std::span<T> first(std::size_t count) { return {count <= most_keys ? stack : heap.remake(count), count}; }

        union {
            T stack[most_keys];
        };
        Scratch<T> heap;
    };

    /// For one annex's lists. It holds one more point than any pool allows, so that a list which is too long shows.
    struct Room {
        Room() noexcept {}  // NOLINT(modernize-use-equals-default): it leaves the lists unwritten
        KeyList<SavedKey> keys;
        KeyList<u32> waits;
        union {
            Vec<N> points[longest_trail + 1];
        };
    };

    /// Where a pool holds the parts of an Annex. Gathering them into one would take five times as long as saving it.
    struct Source {
        u32 slot, now;
        const Extra<N>* extra = nullptr;
        const Laser<N>* laser = nullptr;
        const typename Rare<N>::Given* rare = &nothing_rare<N>.given;
        std::span<const Key> keys{};
        const History<N>* history = nullptr;
        const Motion<N>* given = nullptr;
        const MotionCounters* counters = nullptr;
        const MotionState<N>* state = nullptr;

        [[nodiscard]] SavedExtras<N> extras() const noexcept {
            SavedExtras<N> saved{extra->radius, extra->layers, extra->once};
            if (extra->armed) saved.alarm = extra->alarm - now;
            saved.length = extra->length;
            if (laser) copy_fields(*laser, saved);
            copy_fields(*rare, saved);
            return saved;
        }

        /// Writes what `Binary<Annex<N>>::save` would.
        void save(auto& out) const noexcept {
            out.put(slot);
            Binary<bool>::save(extra != nullptr, out);
            if (extra) Binary<SavedExtras<N>>::save(extras(), out);
            Binary<bool>::save(given != nullptr, out);
            if (given) {
                save_motion(*given, *counters, out);
                Binary<SavedFlight<N>>::save(SavedFlight<N>::of(*state, counters->waited), out);
            }
            Binary<SavedHistory<N>>::save(SavedHistory<N>::of(*history, keys.size()), out);
        }
    };

    /// Each member comes from the shot's `own` counters if they have it, and otherwise from its shared rules.
    static void save_motion(const Motion<N>& shared, const auto& own, auto& out) noexcept {
#define SALVO_SAVE(member, since, ...)                                                                                 \
    if constexpr (requires { own.member; })                                                                            \
        Binary<decltype(shared.member)>::save(own.member, out);                                                        \
    else if ((since) == 1 || (since) <= out.version)                                                                   \
        Binary<decltype(shared.member)>::save(shared.member, out);
        SALVO_MOTION_FIELDS(SALVO_SAVE, SALVO_SKIP)
#undef SALVO_SAVE
    }

    static u32 version_of(const Rare<N>& rare) noexcept {
        if (rare.has_values || rare.has_styling) return 4;
        SavedExtras<N> saved;
        copy_fields(rare.given, saved);
        return greater(version_needed(saved),
                       version_needed(SavedHistory<N>::of(History<N>{.progress = rare.progress}, 0)));
    }

    /// Most pools need the first version or the latest, whose loops are far shorter if they are compiled apart.
    template <u32 Version>
    SALVO_FLATTEN static void save_each(const PoolState<N>& pool, Writer& out) noexcept {
        each<Version>(pool, [&](const Source& source) {
            out.put_short<longest>([&](Cursor& cursor) {
                if constexpr (Version != any_version) cursor.version = Version;
                source.save(cursor);
            });
            if (!source.keys.empty() || !source.history->points.empty())
                save_lists(source.keys, source.history->points, source.history->waits, out);
        });
    }

    /// Calls `visit(source)` for each shot that needs an annex.
    template <u32 Version>
    static void each(const PoolState<N>& pool, auto visit) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        const Motions<N>& motions = pool.motions();
        const SlotSet& live = pool.ids().live();
        const bool only_motions = columns.extras.unused() && !pool.options().ages && !pool.news().may_be_scripted;
        if (only_motions && motions.unused()) return;
        for (u32 block = 0; block < live.blocks(); ++block) {
            for (const u32 bit : SetBits{only_motions ? motions.members().in_block(block) : live.in_block(block)}) {
                const u32 slot = block * block_size + bit;
                if (Version == 1 ||
                    (Version == latest_pool_version && !columns.is_laser(slot) && !columns.is_rare(slot)))
                    visit_shot<true>(pool, slot, visit);
                else
                    visit_shot<false>(pool, slot, visit);
            }
        }
    }

    /// A `Usual` shot is no laser and has nothing rare, so most of its bytes are constants.
    template <bool Usual>
    static void visit_shot(const PoolState<N>& pool, u32 slot, auto& visit) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        const History<N> history =
            Usual ? History<N>{.age = columns.age(slot), .scripted = columns.records[slot].scripted}
                  : History<N>::of(columns, slot);
        Source source{.slot = slot, .now = columns.now, .history = &history};
        if (columns.records[slot].has_extra) {
            const Extra<N>& extra = columns.extras[slot];
            if (!Usual && extra.laser) source.laser = &columns.lasers[slot];
            if (!Usual && extra.rare) source.rare = &columns.rare(slot).given;
            if (!extra.only_defaults() || (!Usual && *source.rare != nothing_rare<N>.given)) source.extra = &extra;
            source.keys = columns.struck[slot].keys;
        }
        if (pool.has_motion(slot)) {
            source.given = &pool.motions().rules(slot).given;
            source.counters = &pool.motions().counters(slot);
            const MotionState<N> state = pool.state(slot);
            source.state = &state;
            visit(source);
        } else if (source.extra != nullptr || history.age != 0 || history.scripted || history.progress != Progress{} ||
                   !history.values.empty() || !history.styling.empty()) {
            visit(source);
        }
    }

    SALVO_NOINLINE static void save_lists(std::span<const Key> keys, std::span<const Vec<N>> points,
                                          std::span<const u32> waits, Writer& out) noexcept {
        for (const Key key : keys) Binary<SavedKey>::save(saved_key(key), out);
        for (const Vec<N>& point : points) Binary<Vec<N>>::save(point, out);
        for (const u32 wait : waits) Binary<u32>::save(wait, out);
    }

    /// Reads past one annex and its lists.
    static bool validate_annex(Reader& in, Annex<N>& annex, Shot<N>& shot, Room& room, Options options,
                               Validation& validation) {
        if (!detail::validate_and_load(in, annex, validation)) return false;
        if (annex.shot)
            copy_fields(*annex.shot, shot);
        else
            copy_fields(SavedExtras<N>{}, shot);
        const bool plain = annex.history.has_only_age() && (options.ages || annex.history.age == 0);
        if (plain ? !annex.details(shot, {}, {}, {}).valid_without_history(options, validation)
                  : !validate_history(in, annex, shot, room, options, validation))
            return false;
        const bool needed = annex.shot ? has_extras(shot)
                                       : annex.moving || annex.history.age != 0 || annex.history.scripted ||
                                             annex.history.progress() != Progress{} || annex.history.values ||
                                             annex.history.styling;
        if (!needed) return validation.fault("its annex holds only defaults");
        return true;
    }

    static bool validate_history(Reader& in, const Annex<N>& annex, const Shot<N>& shot, Room& room, Options options,
                                 Validation& validation) {
        if (annex.history.stages == StageTime{} || annex.history.lap == Vec<N>{})
            return validation.fault("its history spells out a default");
        if (in.version != 3 && annex.history.pause != 0) return validation.fault("only version 3 has one").in("pause");
        if (!has_bytes(in, u64{annex.history.key_count()} * key_size, validation)) return validation.in("keys");
        const std::span<SavedKey> keys = room.keys.first(annex.history.key_count());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (!detail::validate_and_load(in, keys[i], validation)) return validation.at(i).in("keys");
            if (in.version < 4 && (i >= options.keys || std::holds_alternative<GrazedKey>(keys[i])))
                return validation.fault("it needs version 4").at(i).in("keys");
        }
        const std::span<Vec<N>> points(room.points, lesser<std::size_t>(annex.history.points, longest_trail + 1));
        for (Vec<N>& point : points)
            if (!detail::validate_and_load(in, point, validation)) return validation.in("points");
        const std::span<u32> waits = room.waits.first(annex.waits());
        for (u32& wait : waits)
            if (!detail::validate_and_load(in, wait, validation)) return validation.in("waits");
        return annex.details(shot, keys, points, waits).valid(options, validation);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
