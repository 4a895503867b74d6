#pragma once

#include "engine/eval/Language.h"
#include "engine/host/Host.h"

#include <map>
#include <typeindex>

namespace stagelight {

/// What a run shares among its threads.
struct RunSettings {
    const Language &language;
    const Host &host;
    std::string programPath;
    std::vector<std::string> arguments;
    /// Finds a module by its dotted name, or raises. Any thread may call it.
    std::function<Value(std::string_view name)> importModule;
    /// Tells the user something about the place in the program. Any thread may call it.
    std::function<void(Span, std::string message)> notice;
    /// How many loop rounds and calls the driver or one task may make.
    std::int64_t stepBudget = INT64_MAX;
};

/// The state of the program on one thread: the driver's, or a task's. While it lives, it is that thread's
/// current runtime.
class Runtime {
public:
    /// `seed` feeds whatever this thread draws at random without a seed of the program's.
    Runtime(const RunSettings &settings, Console console, std::uint64_t seed);
    ~Runtime();
    Runtime(const Runtime &) = delete;
    Runtime &operator=(const Runtime &) = delete;
    static Runtime &current() { return *active; }

    /// Counts one round of a loop. Built-ins call it in any loop that might never end.
    void step() {
        if (--stepsUntilCheck < 0) {
            checkLimits();
        }
    }
    void renewStepBudget() { stepsLeft = settings.stepBudget; }
    /// Gives an error the position being evaluated, unless it has one.
    void locate(ProgramError &error) const;
    /// Has the object's references dropped when this runtime ends, since it may be part of a cycle.
    void adopt(Value object) { adopted.push_back(std::move(object)); }
    /// This thread's instance of a library's state, such as the generator behind `random`.
    template <class State>
    State &state() {
        std::shared_ptr<void> &held = states[typeid(State)];
        if (!held) {
            held = std::make_shared<State>();
        }
        return *static_cast<State *>(held.get());
    }

    /// Counts one level of calls.
    class CallScope {
    public:
        explicit CallScope(Runtime &runtime) : runtime(runtime) {
            runtime.step();
            if (runtime.depth >= runtime.recursionLimit ||
                runtime.stackStart - std::bit_cast<std::intptr_t>(this) > usableStack) {
                tooDeep();
            }
            ++runtime.depth;
        }
        ~CallScope() { --runtime.depth; }
        CallScope(const CallScope &) = delete;
        CallScope &operator=(const CallScope &) = delete;

    private:
        [[noreturn]] static void tooDeep();
        Runtime &runtime;
    };

    const RunSettings &settings;
    const Language &language;
    const Console console;
    const std::uint64_t seed;
    /// What is being evaluated. For a call, its ast::callSpan.
    Span at;
    int recursionLimit = language.recursionLimit();
    /// The errors whose handlers are running, innermost last.
    std::vector<ProgramError> handling;
    /// Throws Stopped if this thread's work is no longer wanted, beyond what the host's signal says.
    std::function<void()> checkWanted;
    /// On the driver: hears of each statement, and of each bare expression's value.
    std::function<void(Span)> onStatement;
    std::function<void(Span, const Value &)> onValue;

private:
    /// Threads that run programs have a stack of 256 MB. AddressSanitizer cannot unwind more than 64 MB.
    static constexpr std::intptr_t usableStack = std::intptr_t{60} << 20;
    void checkLimits();

    static inline constinit thread_local Runtime *active = nullptr;
    Runtime *outer;
    std::intptr_t stackStart;
    int depth = 0;
    int stepsUntilCheck = 0;
    std::int64_t stepsLeft;
    std::vector<Value> adopted;
    std::map<std::type_index, std::shared_ptr<void>> states;
};

} // namespace stagelight
