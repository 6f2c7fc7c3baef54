// The part of Godot 4.4's C interface that the addon uses. All of it is looked up, and checked, before any is called.
#pragma once

#include <gdextension_interface.h>

namespace glue {

#define SALVO_GODOT_FUNCTIONS(X)                                                                                       \
    X(PrintError, print_error)                                                                                         \
    X(VariantNewCopy, variant_new_copy)                                                                                \
    X(VariantDestroy, variant_destroy)                                                                                 \
    X(VariantCall, variant_call)                                                                                       \
    X(VariantConstruct, variant_construct)                                                                             \
    X(VariantGetType, variant_get_type)                                                                                \
    X(VariantStringify, variant_stringify)                                                                             \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                                      \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                             \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                                   \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                                \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)                                              \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                                     \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                                         \
    X(ArrayOperatorIndex, array_operator_index)                                                                        \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                                  \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                                       \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index)                                                \
    X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                                     \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                                            \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)                                 \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)                                            \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const)                                 \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                                            \
    X(ObjectCastTo, object_cast_to)                                                                                    \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                                             \
    X(ClassdbGetClassTag, classdb_get_class_tag)                                                                       \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                                   \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                               \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                    \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)

struct Interface {
    // NOLINTNEXTLINE(bugprone-macro-parentheses): it declares that name
#define SALVO_MEMBER(Type, name) GDExtensionInterface##Type name = nullptr;
    SALVO_GODOT_FUNCTIONS(SALVO_MEMBER)
#undef SALVO_MEMBER

    static constexpr int types = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY + 1;
    GDExtensionVariantFromTypeConstructorFunc wrap[types]{};
    GDExtensionVariantGetInternalPtrFunc unwrap[types]{};
    GDExtensionPtrDestructor destroy_string = nullptr, destroy_name = nullptr;

    /// Gives the name of the first function that this Godot lacks, or null.
    const char* load(GDExtensionInterfaceGetProcAddress find) {
        const char* lacking = nullptr;
        const auto need = [&](bool is_there, const char* name) {
            if (!is_there && lacking == nullptr) lacking = name;
        };
#define SALVO_FIND(Type, name)                                                                                         \
    need(((name) = reinterpret_cast<GDExtensionInterface##Type>(find(#name))) != nullptr, #name);
        SALVO_GODOT_FUNCTIONS(SALVO_FIND)
#undef SALVO_FIND
        if (lacking != nullptr) return lacking;

        for (int type = 1; type < types; ++type) {
            wrap[type] = get_variant_from_type_constructor(static_cast<GDExtensionVariantType>(type));
            unwrap[type] = variant_get_ptr_internal_getter(static_cast<GDExtensionVariantType>(type));
            need(wrap[type] != nullptr && unwrap[type] != nullptr, "the conversions of a Variant");
        }
        destroy_string = variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING);
        destroy_name = variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
        need(destroy_string != nullptr && destroy_name != nullptr, "the destructors of strings");
        return lacking;
    }
};

inline Interface godot;

}  // namespace glue
