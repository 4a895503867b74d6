#pragma once

#include "engine/eval/Unavailable.h"
#include "engine/eval/python/PythonCompiler.h"
#include "engine/eval/scala/ScalaCompiler.h"
#include "engine/host/LocalFiles.h"
#include "engine/host/Paths.h"
#include "engine/library/python/Objects.h"
#include "engine/library/scala/Scala.h"
#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/scala/ScalaParser.h"
#include "engine/value/Serialization.h"

namespace stagelight {

/// Runs a program without Spark, in an empty folder of its own, with "first" and "second" to read.
/// `pickle` has just enough to show what a value is like after a trip to a task, and what Spark would be
/// told about a function.
struct LibraryRun {
    explicit LibraryRun(const std::string &text, SourceLanguage language = SourceLanguage::Python) {
        const std::filesystem::path folder =
            makePrivateFolder(std::filesystem::temp_directory_path(), "library-");
        run(text, language == SourceLanguage::Scala,
            *openLocalFiles({.programFolder = folder, .workingFolder = folder, .overlay = true}));
        std::filesystem::remove_all(folder);
    }

    std::string output;
    std::string errorOutput;
    std::optional<Diagnostic> error;
    int status = 0;
    bool ranOutOfSteps = false;

private:
    static Value importModule(std::string_view name) {
        static Module &pickle = []() -> Module & {
            Module &module = Module::define("pickle");
            module.addFunctions(
                {py::special("dumps", "value", [](Call &call) { return deepCopy(call[0]); }),
                 py::special("loads", "value", [](Call &call) { return call[0]; }),
                 py::special("isPure", "function",
                             [](Call &call) {
                                 std::vector<const Object *> seen;
                                 return Value::boolean(isPure(call[0], seen));
                             }),
                 py::special("swapsPairs", "function",
                             [](Call &call) { return Value::boolean(call.self<Function>().swapsPairs()); }),
                 py::special("isFold", "function", [](Call &call) {
                     return Value::boolean(call.self<Function>().code.result->asFold(std::nullopt) !=
                                           nullptr);
                 })});
            return module;
        }();
        Value module = name == "pickle"                           ? Value(pickle)
                       : &Runtime::current().language == &scala() ? scalaPackage(name)
                                                                  : pythonModule(name);
        return module.isBound() ? module : Value(make<Unavailable>(std::string(name)));
    }

    void run(const std::string &text, bool isScala, Files &files) {
        const ParseResult parsed = isScala ? parseScala(text) : parsePython(text);
        if (parsed.error) {
            error = parsed.error;
            return;
        }
        std::vector<std::string> typed{"second", "first"};
        const Console console{.output = [&](std::string_view part) { output += part; },
                              .error = [&](std::string_view part) { errorOutput += part; },
                              .readLine =
                                  [&] {
                                      std::optional<std::string> line =
                                          typed.empty() ? std::nullopt : std::optional(typed.back());
                                      typed.resize(typed.size() - (line ? 1 : 0));
                                      return line;
                                  }};
        const StopSignal stop;
        const Host host{.files = files, .console = console, .stop = stop, .waits = false};
        const RunSettings settings{.language = isScala ? static_cast<const Language &>(scala()) : python(),
                                   .host = host,
                                   .programPath = "program.py",
                                   .importModule = importModule,
                                   .stepBudget = 500'000};
        const std::unique_ptr<ModuleCode> code =
            isScala ? compileScala(parsed.program, scala()) : compilePython(parsed.program, python());
        Runtime runtime(settings, console, 1);
        runtime.recursionLimit =
            std::min(runtime.recursionLimit, 2000); // This thread's stack is an ordinary one.
        try {
            const Ref<Globals> globals = make<Globals>(*code);
            runtime.adopt(globals);
            runModule(globals);
        } catch (ProgramError &raised) {
            runtime.locate(raised);
            error = raised.diagnostic;
        } catch (const ProgramExit &exit) {
            status = exit.status;
        } catch (const Stopped &) {
            ranOutOfSteps = true;
        }
    }
};

} // namespace stagelight
