// What the module needs besides the C library: allocation that reports its failure to JavaScript.
#include <cstddef>
#include <cstdlib>
#include <new>

/// Throws a JavaScript error. The module has no C++ exceptions, so the usual `new` would abort and give no reason.
extern "C" [[noreturn, clang::import_module("salvo"), clang::import_name("outOfMemory")]] void out_of_memory();

namespace {

void* checked(void* memory) {
    if (!memory) out_of_memory();
    return memory;
}

}  // namespace

void* operator new(std::size_t size) { return checked(std::malloc(size)); }

void* operator new(std::size_t size, std::align_val_t alignment) {
    void* memory = nullptr;
    return checked(posix_memalign(&memory, static_cast<std::size_t>(alignment), size) == 0 ? memory : nullptr);
}
