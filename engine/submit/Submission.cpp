#include "engine/submit/Submission.h"

#include "engine/host/Paths.h"
#include "engine/operations/Settings.h"
#include "engine/pipeline/Master.h"
#include "engine/pipeline/Spelling.h"
#include "engine/submit/PathPlacing.h"
#include "engine/submit/PathUses.h"
#include "engine/submit/PythonLauncher.h"
#include "engine/submit/Refusal.h"
#include "engine/submit/Rewriting.h"
#include "engine/submit/ScalaApplication.h"
#include "engine/submit/ScratchCopies.h"
#include "engine/syntax/Walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace stagelight::submit {

namespace fs = std::filesystem;

namespace {

std::string writeScratchFile(const fs::path &path, std::string_view text) {
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << text).flush()) {
        throw Refusal({}, textOfPath(path) + " could not be written", "The disk may be full.");
    }
    return textOfPath(path);
}

/// Copies the modules beside the program that it imports, and those that they import, for the executors.
std::vector<std::string> copyModules(const std::string &text, const fs::path &folder,
                                     const fs::path &scratch) {
    std::set<std::string> seen;
    std::vector<std::string> copies;
    for (std::vector<std::string> pending{text}; !pending.empty();) {
        const ParseResult parsed = pipeline::spellingOf(SourceLanguage::Python).parse(pending.back());
        pending.pop_back();
        const auto copyIfBeside = [&](const std::string &module) {
            const fs::path name = pathFromText(module + ".py");
            if (std::ifstream file(folder / name, std::ios::binary); file && seen.insert(module).second) {
                pending.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
                copies.push_back(writeScratchFile(scratch / name, pending.back()));
            }
        };
        const auto onStatement = [&](const ast::Statement &statement) {
            if (const auto *import = statement.as<ast::Import>()) {
                for (const ast::ImportedName &each : import->names) {
                    copyIfBeside(import->module.empty() ? each.name : import->module);
                }
            }
        };
        walkProgram(parsed.program, onStatement, [](const ast::Expression &) {});
    }
    return copies;
}

void addPython(Submission &submission, const std::string &text, const fs::path &original,
               const fs::path &scratch) {
    const fs::path copy = scratch / "program" / pathFromText(submission.copyName);
    writeScratchFile(copy, text);
    if (const std::vector<std::string> modules =
            copyModules(text, original.parent_path(), scratch / "modules");
        !modules.empty()) {
        submission.submitArguments.insert(submission.submitArguments.end(),
                                          {"--py-files", fmt::format("{}", fmt::join(modules, ","))});
    }
    submission.errorFile = scratch / "errors.txt";
    writeScratchFile(submission.errorFile, "");
    submission.submitArguments.push_back(
        writeScratchFile(scratch / "launch.py", pythonLauncher(copy, original, submission.errorFile)));
}

void addScala(Submission &submission, const std::string &text, const fs::path &scratch) {
    const ScalaApplication application = scalaApplication(text);
    const std::string jar = textOfPath(scratch / "program.jar");
    submission.compilerArguments = {
        "scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-encoding", "UTF-8", "-d", jar};
    for (std::size_t index = 0; index < application.sources.size(); ++index) {
        submission.compilerArguments.push_back(
            writeScratchFile(scratch / fmt::format("source{}", index) / pathFromText(submission.copyName),
                             application.sources[index]));
    }
    submission.submitArguments.insert(submission.submitArguments.end(),
                                      {"--class", application.mainClass, jar});
}

std::vector<std::string> settingArguments(const RunRequest &request, const std::string &master) {
    std::map<std::string, std::string> conf = request.conf;
    std::erase_if(conf, [](const auto &setting) {
        return setting.first == "spark.master" || setting.first.starts_with("spark.stagelight.");
    });
    conf.insert({{"spark.app.name", textOfPath(pathFromText(request.path).filename())},
                 {"spark.log.level", "WARN"},
                 {"spark.sql.adaptive.enabled", "false"}});
    std::vector<std::string> arguments;
    if (!master.empty()) {
        arguments = {"--master", master};
    }
    for (const auto &[key, value] : conf) {
        arguments.insert(arguments.end(), {"--conf", fmt::format("{}={}", key, value)});
    }
    return arguments;
}

} // namespace

bool isLocalMaster(std::string_view url) {
    return url.empty() || url == "local" || url.starts_with("local[");
}

std::string masterOf(const RunRequest &request) {
    const std::string url = settingOr(request.conf, "spark.master", "");
    const std::optional<ProgramMaster> own = programMaster(request.text, languageOf(request));
    return own && isLocalMaster(url) && !request.conf.contains(overridesMaster) ? own->url : url;
}

std::vector<std::string> writtenBy(const RunRequest &request, const fs::path &workingFolder) {
    return placePaths(request, {workingFolder, !isLocalMaster(masterOf(request))}).written;
}

Submission prepareSubmission(const RunRequest &request, const fs::path &workingFolder,
                             const fs::path &scratch, const StopSignal &stop) {
    const SourceLanguage language = languageOf(request);
    const fs::path original = workingFolder / pathFromText(request.path);
    const std::string master = masterOf(request);
    Surroundings surroundings{workingFolder, !isLocalMaster(master)};
    Submission submission{.submitArguments = settingArguments(request, master),
                          .workingFolder = workingFolder,
                          .copyName = textOfPath(original.filename().replace_extension(
                              language == SourceLanguage::Scala ? ".scala" : ".py"))};
    if (request.mode != RunRequest::Mode::Run) {
        surroundings.scratchRoot = scratch / "files";
        submission.workingFolder = scratchPath(surroundings.scratchRoot, workingFolder);
        makeScratchCopies(request, workingFolder, surroundings.scratchRoot, stop);
    }

    PlacedPaths paths = placePaths(request, surroundings);
    submission.notices = std::move(paths.notices);
    std::vector<TextEdit> edits = notebookEdits(request.text, language);
    std::ranges::move(paths.edits, std::back_inserter(edits));
    if (const std::optional<ProgramMaster> own = programMaster(request.text, language);
        own && own->url != master) {
        edits.push_back(replaceByString(request.text, own->span, master));
        submission.notices.push_back(
            {.kind = Diagnostic::Kind::Notice,
             .span = own->span,
             .message = fmt::format("Spark is given {} in place of this master.", master)});
    }
    std::string text = request.text;
    applyEdits(text, std::move(edits));
    if (language == SourceLanguage::Scala) {
        addScala(submission, text, scratch);
    } else {
        addPython(submission, text, original, scratch);
    }
    std::ranges::copy(request.arguments, std::back_inserter(submission.submitArguments));
    return submission;
}

} // namespace stagelight::submit
