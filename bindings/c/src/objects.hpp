// What handles name.
#pragma once

#include "call.hpp"

#include <salvo/bulletml/player.hpp>
#include <salvo/emitter.hpp>
#include <salvo/script.hpp>
#include <salvo/shots.hpp>
#include <salvo/world.hpp>

#include <memory>
#include <variant>

namespace salvo::detail::c {

// The JavaScript package's small module has only what a 2D world of pattern files needs.
#ifdef SALVO_SMALL_MODULE
using AnyKind = std::variant<Emitter, script::Program, World<2>, Trigger>;
#else
using AnyKind = std::variant<Shots<2>, Shots<3>, Scene<2>, Scene<3>, Rng, Emitter, script::Program, bulletml::Program,
                             World<2>, World<3>, Trigger, script::Player, bulletml::Player>;
#endif

/// Whether this build has objects of a kind. No code is made for the others.
template <class T, class = AnyKind>
inline constexpr bool is_built = false;
template <class T, class... Kinds>
inline constexpr bool is_built<T, std::variant<Kinds...>> = OneOf<T, Kinds...>;

struct Object {
    template <class T>
    explicit Object(T first) : value(std::move(first)) {}

    /// Its one `T` for this use, as it was left.
    template <class T, class Use = void>
    T& kept() {
        static constexpr char key = 0;  // its address stands for the two types
        return *static_cast<T*>(find_list(&key, [] { return std::static_pointer_cast<void>(std::make_shared<T>()); }));
    }

    /// Its one list of this type and use, emptied. Lists keep their memory, so a steady game allocates nothing.
    template <class T, class Use = void>
    std::vector<T>& list() {
        std::vector<T>& items = kept<std::vector<T>, Use>();
        items.clear();
        return items;
    }

    /// Gives the caller a list of `convert(item)` for each item.
    template <class Use = void, class T>
    void give_list(const auto& items, const T** out, u32* count, auto convert) {
        std::vector<T>& converted = list<T, Use>();
        converted.reserve(items.size());
        for (const auto& item : items) converted.push_back(convert(item));
        *out = converted.data();
        *count = static_cast<u32>(converted.size());
    }

    /// Its value, or null if that is of another kind.
    template <class T>
    T* as() noexcept {
        if constexpr (is_built<T>)
            return std::get_if<T>(&value);
        else
            return nullptr;
    }

    /// Calls `work(value)` if that is a `T`, and says whether it is.
    template <class T>
    bool with(const auto& work) {
        T* const found = as<T>();
        if constexpr (is_built<T>)
            if (found != nullptr) work(*found);
        return found != nullptr;
    }

    AnyKind value;
    std::span<const Strike<2>> strikes;  ///< What a 2D pool has struck since its last step, for a player to hear.

private:
    void* find_list(const void* key, std::shared_ptr<void> (*make)());

    std::vector<std::pair<const void*, std::shared_ptr<void>>> lists_;
};

/// Gives a new object its handle.
void add(std::unique_ptr<Object> object, salvo_handle* handle);

template <class T>
void create(T value, salvo_handle* handle) {
    add(std::make_unique<Object>(std::move(value)), handle);
}

/// Fails the call and gives null if the handle names nothing.
Object* find(Call& call, salvo_handle handle, const char* name);

/// Fails the call, because the object is not of the kind that is wanted.
void wrong_kind(Call& call, const Object& object, const char* name, std::string_view wanted);

/// What each kind of object is called in a message.
template <class T>
constexpr std::string_view kind_name() noexcept {
    if (std::same_as<T, Shots<2>>) return "a 2D pool";
    if (std::same_as<T, Shots<3>>) return "a 3D pool";
    if (std::same_as<T, Scene<2>>) return "a 2D scene";
    if (std::same_as<T, Scene<3>>) return "a 3D scene";
    if (std::same_as<T, Rng>) return "a generator";
    if (std::same_as<T, Emitter>) return "an emitter";
    if (std::same_as<T, script::Program>) return "a pattern file";
    if (std::same_as<T, bulletml::Program>) return "a BulletML file";
    if (std::same_as<T, World<2>>) return "a 2D world";
    if (std::same_as<T, World<3>>) return "a 3D world";
    if (std::same_as<T, Trigger>) return "a trigger";
    if (std::same_as<T, script::Player>) return "a player of a pattern file";
    return "a player of BulletML";
}

/// Fails the call and gives null unless the handle names a `T`.
template <class T>
T* find_as(Call& call, salvo_handle handle, const char* name) {
    Object* const object = find(call, handle, name);
    if (object == nullptr) return nullptr;
    T* const value = object->as<T>();
    if (value == nullptr) wrong_kind(call, *object, name, kind_name<T>());
    return value;
}

/// Runs a C function on an object that is one of `Kinds`, as `work(call, value, object)`.
template <class... Kinds>
salvo_status run_on(const char* function, salvo_handle handle, const char* name, const auto& work) noexcept {
    return run(function, [&](Call& call) {
        Object* const object = find(call, handle, name);
        if (object == nullptr) return;
        if ((object->with<Kinds>([&](auto& value) { work(call, value, *object); }) || ...)) return;
        const std::string_view wanted[] = {kind_name<Kinds>()...};
        wrong_kind(call, *object, name, sizeof...(Kinds) == 1 ? wanted[0] : words("a ", name));
    });
}

salvo_status on_pool(const char* function, salvo_pool pool, const auto& work) noexcept {
    return run_on<Shots<2>, Shots<3>>(function, pool, "pool", work);
}

salvo_status on_world(const char* function, salvo_world world, const auto& work) noexcept {
    return run_on<World<2>, World<3>>(function, world, "world", work);
}

/// Says whether all is well so far, and the caller has a place for a list.
inline bool wants_list(Call& call, const void* items, const u32* count) {
    return call.has(items, "the place for the list") && call.has(count, "count");
}

}  // namespace salvo::detail::c
