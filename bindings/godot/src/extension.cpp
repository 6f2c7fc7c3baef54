// The entry point. It registers the calls as the static methods of one class, which only the addon's scripts use.
#include "drawing.hpp"
#include "old_saves.hpp"
#include "tick.hpp"

namespace glue {
namespace {

constexpr const char* class_name = "SalvoNative";
GDExtensionClassLibraryPtr library = nullptr;
bool is_registered = false;

/// One argument of a call. If it has a `fault`, the call is not made.
template <class T>
struct Argument {
    using Given = T;

    explicit Argument(const Variant& given)
        : fault(given.holds<T>() ? nullptr : "a value has the wrong type"), value(given.as<T>()) {}
    const T& get() const { return value; }

    const char* fault;
    T value;
};

template <>
struct Argument<Game> {
    using Given = i64;

    explicit Argument(const Variant& given) : game(games.find(given.as<i64>())) {
        if (!game) fault = given.holds<i64>() ? "that is not the handle of a game" : "a value has the wrong type";
    }
    Game& get() const { return *game; }

    const char* fault = nullptr;
    std::shared_ptr<Game> game;
};

/// The handle 0 is no program.
template <>
struct Argument<ProgramPtr> {
    using Given = i64;

    explicit Argument(const Variant& given) : program(programs.find(given.as<i64>())) {
        if (!given.holds<i64>() || (!program && given.as<i64>() != 0)) fault = "that is not the handle of a program";
    }
    const ProgramPtr& get() const { return program; }

    const char* fault = nullptr;
    ProgramPtr program;
};

void add_method(const char* name, GDExtensionClassMethodCall call, GDExtensionVariantType gives,
                std::initializer_list<GDExtensionVariantType> takes) {
    StringName method(name), no_name(""), argument_name("value");
    String no_hint("");
    const auto described = [&](GDExtensionVariantType type) {
        return GDExtensionPropertyInfo{type, argument_name.ptr(), no_name.ptr(), 0, no_hint.ptr(), 0};
    };
    GDExtensionPropertyInfo result = described(gives);
    std::vector<GDExtensionPropertyInfo> arguments;
    for (const GDExtensionVariantType type : takes) arguments.push_back(described(type));
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(takes.size());

    GDExtensionClassMethodInfo info{};
    info.name = method.ptr();
    info.method_userdata = const_cast<char*>(name);
    info.call_func = call;
    // Godot always passes Variants to a vararg method, so this is the only way in. GDScript still checks the types.
    info.method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = gives != GDEXTENSION_VARIANT_TYPE_NIL;
    info.return_value_info = &result;
    info.argument_count = static_cast<u32>(takes.size());
    info.arguments_info = arguments.data();
    info.arguments_metadata = metadata.data();
    godot.classdb_register_extension_class_method(library, StringName(class_name).ptr(), &info);
}

template <auto function>
struct Method;

template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct Method<function> {
    static void add(const char* name) {
        add_method(name, call, type_of<Result>(), {type_of<typename Argument<std::decay_t<Parameters>>::Given>()...});
    }

private:
    /// Gives the fault of the first argument that has one.
    static const char* call_with(GDExtensionVariantPtr result, const Argument<std::decay_t<Parameters>>&... arguments) {
        for (const char* const fault : {arguments.fault...})
            if (fault != nullptr) return fault;
        if constexpr (std::is_void_v<Result>)
            function(arguments.get()...);
        else
            Variant::of(function(arguments.get()...)).copy_to(result);
        return nullptr;
    }

    template <std::size_t... index>
    static const char* read(const GDExtensionConstVariantPtr* arguments, GDExtensionVariantPtr result,
                            std::index_sequence<index...>) {
        return call_with(result, Argument<std::decay_t<Parameters>>(Variant::copy_of(arguments[index]))...);
    }

    static void call(void* name, GDExtensionClassInstancePtr, const GDExtensionConstVariantPtr* arguments,
                     GDExtensionInt given, GDExtensionVariantPtr result, GDExtensionCallError*) {
        const char* const fault = given == sizeof...(Parameters)
                                      ? read(arguments, result, std::index_sequence_for<Parameters...>())
                                      : "the number of arguments is wrong";
        if (fault == nullptr) return;
        log_error(std::string(static_cast<const char*>(name)) + ": " + fault);
        Variant::empty(type_of<Result>()).copy_to(result);
    }
};

void add_methods() {
#define SALVO_METHOD(name) Method<name>::add(#name)
    SALVO_METHOD(transform_within);
    SALVO_METHOD(value_key);
    SALVO_METHOD(program_read);
    SALVO_METHOD(program_name);
    SALVO_METHOD(program_free);
    SALVO_METHOD(game_create);
    SALVO_METHOD(game_free);
    SALVO_METHOD(game_set_capacity);
    SALVO_METHOD(game_set_seed);
    SALVO_METHOD(game_set_disabled);
    SALVO_METHOD(game_add_program);
    SALVO_METHOD(game_forget_program);
    SALVO_METHOD(game_forget_paths);
    SALVO_METHOD(game_settle);
    SALVO_METHOD(game_tick);
    SALVO_METHOD(game_ticks);
    SALVO_METHOD(game_clear);
    SALVO_METHOD(game_save);
    SALVO_METHOD(game_load);
    SALVO_METHOD(game_checksum);
    SALVO_METHOD(game_core_checksum);
    SALVO_METHOD(history_record);
    SALVO_METHOD(history_rewind);
    SALVO_METHOD(history_has);
    SALVO_METHOD(history_clear);
    SALVO_METHOD(history_checksum);
    SALVO_METHOD(history_state);
    SALVO_METHOD(node_enter);
    SALVO_METHOD(node_exit);
    SALVO_METHOD(node_mode_changed);
    SALVO_METHOD(node_reset_sweep);
    SALVO_METHOD(body_describe);
    SALVO_METHOD(body_enable);
    SALVO_METHOD(body_give);
    SALVO_METHOD(emitter_set_pattern);
    SALVO_METHOD(emitter_describe);
    SALVO_METHOD(emitter_hold);
    SALVO_METHOD(emitter_set_param);
    SALVO_METHOD(emitter_restart);
    SALVO_METHOD(emitter_status);
    SALVO_METHOD(emitter_offset);
    SALVO_METHOD(emitter_send);
    SALVO_METHOD(emitter_drop);
    SALVO_METHOD(tiles_in);
    SALVO_METHOD(grid_set);
    SALVO_METHOD(grid_place);
    SALVO_METHOD(bullets_fire);
    SALVO_METHOD(bullets_find);
    SALVO_METHOD(bullets_cancel);
    SALVO_METHOD(bullet_count);
    SALVO_METHOD(bullet_exists);
    SALVO_METHOD(bullet_read);
    SALVO_METHOD(bullet_steer);
    SALVO_METHOD(bullet_move);
    SALVO_METHOD(bullet_remove);
    SALVO_METHOD(draw_unknown_looks);
    SALVO_METHOD(draw_set_look);
    SALVO_METHOD(draw_follow);
    SALVO_METHOD(draw);
#undef SALVO_METHOD
}

void log_lack(const char* lacking) {
    log_error(std::string("the addon needs Godot 4.4 or later, and this one lacks ") + lacking);
}

void add_class(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    if (const char* const lacking = methods.load()) return log_lack(lacking);
    if (!has_single_precision()) return log_error("the addon does not work in a double-precision build of Godot");
    GDExtensionClassCreationInfo4 info{};
    info.is_abstract = true;
    info.is_exposed = true;
    godot.classdb_register_extension_class4(library, StringName(class_name).ptr(), StringName("Object").ptr(), &info);
    is_registered = true;
    add_methods();
}

void remove_class(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE || !std::exchange(is_registered, false)) return;
    games.clear();  // they hold Variants, which must not outlast Godot
    godot.classdb_unregister_extension_class(library, StringName(class_name).ptr());
}

}  // namespace
}  // namespace glue

#ifdef _WIN32
#define SALVO_ENTRY __declspec(dllexport)
#else
#define SALVO_ENTRY __attribute__((visibility("default")))
#endif

extern "C" SALVO_ENTRY GDExtensionBool salvo_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                        GDExtensionClassLibraryPtr library,
                                                        GDExtensionInitialization* initialization) {
    if (const char* const lacking = glue::godot.load(find)) {
        if (glue::godot.print_error != nullptr) glue::log_lack(lacking);
        return false;
    }
    glue::library = library;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, glue::add_class, glue::remove_class};
    return true;
}
