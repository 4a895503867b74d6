#include "tests/fuzz/Budget.h"

#include <cstdlib>
#include <new>

namespace stagelight::fuzz {
namespace {

std::atomic<Budget *> activeBudget = nullptr;

} // namespace

Budget::Budget() {
    activeBudget = this;
}

Budget::~Budget() {
    activeBudget = nullptr;
}

bool Budget::spend(std::size_t bytes) {
    constexpr std::size_t largestBlock = std::size_t{8} << 20;
    constexpr std::size_t share = std::size_t{64} << 20;
    constexpr std::size_t costOfAnyBlock = 512;
    if (bytes > largestBlock) {
        return false;
    }
    spent += bytes + costOfAnyBlock;
    if (spent > share) {
        stop.raise(Stopped::Reason::OutOfMemory);
    }
    return true;
}

} // namespace stagelight::fuzz

// Once it sees malloc or free inside one of these, GCC takes the pair for mismatched.
[[gnu::noinline]] void *operator new(std::size_t bytes, const std::nothrow_t & /*unused*/) noexcept {
    stagelight::fuzz::Budget *budget = stagelight::fuzz::activeBudget;
    return budget == nullptr || budget->spend(bytes) ? std::malloc(bytes) : nullptr;
}

void *operator new(std::size_t bytes) {
    void *block = operator new(bytes, std::nothrow);
    return block != nullptr ? block : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void *block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void *block, std::size_t /*bytes*/) noexcept {
    std::free(block);
}
