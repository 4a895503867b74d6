#include "app/Commands.h"
#include "app/ManPage.h"
#include "engine/eventlog/LogFiles.h"
#include "engine/syntax/Notebook.h"
#include "engine/trace/ChartSettings.h"
#include "ui/spark/Installation.h"
#include "ui/window/Comparing.h"
#include "ui/window/Entry.h"

#include <CLI/CLI.hpp>
#ifdef STAGELIGHT_MIMALLOC
#include <mimalloc.h>
#endif

#include <filesystem>
#include <fstream>

namespace stagelight {
namespace {

constexpr int wrongCall = 2;

/// What the commands that run programs have in common.
struct ProgramOptions {
    std::string file;
    std::string master;
    std::vector<std::string> settings;
    trace::FetchRules fetching;
    bool onSpark = false;
    bool takesLog = false;

    void addSettingsTo(CLI::App &command) {
        const auto isSetting = [](const std::string &text) {
            return text.find('=') == std::string::npos ? "write it as KEY=VALUE" : "";
        };
        command.add_option("--master", master, "Where to run, such as local[4]; a program's own master wins")
            ->type_name("local[N]");
        command.add_option("-c,--conf", settings, "A Spark setting")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false)
            ->check(isSetting);
        CLI::Option *network = command.add_flag("--allow-network", fetching.allowsAll,
                                                "Let the program fetch URLs, and follow their redirects");
        command.add_flag("--refresh", fetching.refreshesAll, "Fetch them even if there are cached copies")
            ->needs(network);
    }

    void addTo(CLI::App &command) {
        addSettingsTo(command);
        command
            .add_option("FILE", file, "A .py or .scala program, or a notebook; for export, an event log too")
            ->required()
            ->check(CLI::ExistingPath.description(""));
    }

    /// Calls `command` with the request, unless the file cannot be used.
    int withRequest(const std::function<int(RunRequest)> &command) const {
        if (eventlog::isEventLog(file)) {
            if (takesLog) {
                return command({.path = file, .runner = RunRequest::Runner::EventLog});
            }
            std::cerr << "stagelight: " << file
                      << " is not a program. An event log can be opened or exported.\n";
            return wrongCall;
        }
        // A notebook's stored pictures make it far larger than its program.
        constexpr std::uintmax_t largestFile = 128 << 20;
        if (std::error_code error; std::filesystem::file_size(file, error) > largestFile && !error) {
            std::cerr << "stagelight: " << file << " is too large to be a program\n";
            return wrongCall;
        }
        std::ifstream input(file, std::ios::binary);
        if (!input) {
            std::cerr << "stagelight: " << file << " cannot be read\n";
            return wrongCall;
        }
        ProgramText program = openProgramText(file, {std::istreambuf_iterator<char>(input), {}});
        if (program.error) {
            std::cerr << program.error->describe(SourceFile(file, program.text));
            return 1;
        }
        RunRequest request{.path = file, .text = std::move(program.text), .language = program.language};
        request.fetching = fetching;
        for (const std::string &setting : settings) {
            request.conf[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
        }
        if (!master.empty()) {
            request.conf["spark.master"] = master;
        }
        if (onSpark) {
            request.runner = RunRequest::Runner::Spark;
            request.sparkSubmit = findSparkSubmit().toStdString();
            if (request.sparkSubmit.empty()) {
                std::cerr << "stagelight: spark-submit was not found. " << howToGetSpark().toStdString()
                          << '\n';
                return wrongCall;
            }
        }
        return command(std::move(request));
    }
};

/// `stagelight compare`
struct CompareCommand {
    CompareCommand(CLI::App &app, ProgramOptions &program)
        : command(app.add_subcommand("compare", "Run two to seven programs, and say whether they agree")) {
        program.addSettingsTo(*command);
        command->add_option("--input", options.input, "Have each read this in place of its first input")
            ->type_name("PATH")
            ->check(CLI::ExistingPath.description(""));
        command
            ->add_option("--partitions", options.partitions, "Give the shuffles of each this many partitions")
            ->type_name("N")
            ->check(CLI::Range(1, 20'000));
        command->add_flag("--without-filters", options.withoutFilters,
                          "Take filter, where and WHERE out of each");
        command->add_option("-o,--output", options.out, "Write it as a .csv, .png, .svg or .pdf file too")
            ->type_name("OUT");
        command->add_option("FILE", files, "The programs")
            ->required()
            ->check(CLI::ExistingFile.description(""));
    }

    int run(ProgramOptions &program) const {
        std::vector<RunRequest> requests;
        const auto keep = [&](RunRequest request) {
            requests.push_back(std::move(request));
            return 0;
        };
        for (const std::string &file : files) {
            program.file = file;
            if (const int status = program.withRequest(keep); status != 0) {
                return status;
            }
        }
        return runCompare(std::move(requests), options);
    }

    CLI::App *command;
    std::vector<std::string> files;
    CompareOptions options;
};

int runCommandLine(int argc, char **argv) {
    CLI::App app("Stagelight shows how Apache Spark runs a program.", "stagelight");
    app.set_version_flag("--version", "Stagelight " STAGELIGHT_VERSION);
    app.require_subcommand(0, 1);
    ProgramOptions program;
    app.add_option("FILE", program.file, "A program or a Spark event log to open in the window")
        ->check(CLI::ExistingPath.description(""));

    std::vector<std::string> arguments;
    CLI::App *run = app.add_subcommand("run", "Run a program; standard output is the program's alone");
    run->add_flag("--on-spark", program.onSpark, "Hand it to Apache Spark's spark-submit, for any master");
    CLI::App *steps =
        app.add_subcommand("steps", "Print each operator's records per partition, with the narration");
    for (CLI::App *command : {run, steps}) {
        program.addTo(*command);
        command->add_option("ARGS", arguments, "The program's own arguments");
        command->positionals_at_end();
    }
    std::string view;
    std::string out;
    ExportOptions exportOptions;
    CLI::App *exporting = app.add_subcommand("export", "Write one view of a program as a picture");
    exporting->add_option("VIEW", view, "One of " + exportViewNames())->required();
    program.addTo(*exporting);
    exporting->add_option("-o,--output", out, "A .png, .svg or .pdf file, .dot for lineage or .csv for chart")
        ->type_name("OUT")
        ->required();
    exporting->add_option("--scale", exportOptions.scale, "A PNG's pixels for each on screen; 2 unless given")
        ->type_name("S");
    exporting
        ->add_option("--result", exportOptions.result, "Which result or figure to chart, counting from 1")
        ->type_name("N");
    exporting->add_option("--kind", exportOptions.kind, "The kind of chart")
        ->type_name("KIND")
        ->check(CLI::IsMember(
            std::vector<std::string>(trace::chartKindNames.begin(), trace::chartKindNames.end())));
    exporting
        ->add_option("--chart", exportOptions.settings,
                     "Settings as in a chart: comment, such as 'top=5 palette=viridis'")
        ->type_name("SETTINGS");
    CompareCommand comparing(app, program);
    exporting->add_flag("--answers", exportOptions.answers,
                        "Put a lesson's answers and solutions in its handout");
    const CLI::App *child = app.add_subcommand("child")->group("");
    const CLI::App *manual = app.add_subcommand("man-page")->group("");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError &error) {
        return app.exit(error) == 0 ? 0 : wrongCall;
    }
    if (*child) {
        return serveWindow();
    }
    if (*manual) {
        std::cout << manPageOf(app);
        return 0;
    }
    if (*comparing.command) {
        return comparing.run(program);
    }
    if (app.get_subcommands().empty()) {
        return runWindow(argc, argv, program.file);
    }
    program.takesLog = exporting->parsed();
    return program.withRequest([&](RunRequest request) {
        request.arguments = arguments;
        return *run     ? runInTerminal(request)
               : *steps ? printSteps(request)
                        : runExport(view, request, out, exportOptions);
    });
}

} // namespace
} // namespace stagelight

int main(int argc, char **argv) {
#ifdef STAGELIGHT_MIMALLOC
    // Each task frees a large table just before the next needs one; handing that memory back costs a tenth of
    // a run.
    mi_option_set(mi_option_decommit_delay, 1000);
    // Tables and sorts reach all over their memory, and small pages cost them a further tenth.
    mi_option_enable(mi_option_large_os_pages);
#endif
    try {
        return stagelight::runCommandLine(argc, argv);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "stagelight: %s\n", error.what());
        return 1;
    }
}
