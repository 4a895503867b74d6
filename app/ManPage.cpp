#include "app/ManPage.h"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace stagelight {
namespace {

constexpr std::string_view manPageLayout = R"(.TH STAGELIGHT 1 "" "Stagelight {version}" "User Commands"
.nh
.ad l
.SH NAME
stagelight \- see how Apache Spark runs a program
.SH SYNOPSIS
{synopsis}.SH DESCRIPTION
Stagelight runs a PySpark or Scala program as Apache Spark would,
and replays its lineage, tasks, shuffles and sorts.
Without a command it opens its window, on FILE or on a gallery of samples and lessons.
The commands need no display.
{options}.SH COMMANDS
{commands}.SH EXIT STATUS
0, 1 when the program fails, or 2 for a wrong call.
A program that exits with a status of its own gives that.
.SH FILES
Under the prefix of the installation, such as \fI/usr\fR:
.TP
.I share/stagelight/samples
The samples, lessons and exercises, with their data.
.TP
.I share/doc/stagelight
The manual, which starts at \fIREADME.md\fR.
.SH EXAMPLES
.nf
cd /usr/share/stagelight/samples
stagelight run \-\-master \(aqlocal[4]\(aq word_count.py
stagelight export chart word_count.py \-o \(ti/words.png
.fi
)";

std::string roffText(std::string text) {
    boost::replace_all(text, "\\", "\\e");
    boost::replace_all(text, "-", "\\-");
    boost::replace_all(text, "'", "\\(aq");
    return "\\&" + text;
}

std::string synopsisOf(const CLI::App &command) {
    std::string line = command.get_parent() ? "\\fBstagelight " + command.get_name() + "\\fR [OPTIONS]"
                                            : "\\fBstagelight\\fR";
    for (const CLI::Option *option : command.get_options()) {
        if (option->get_positional()) {
            const std::string name = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
            line += option->get_required() ? " " + name : " [" + name + "]";
        } else if (option->get_required()) {
            line += " " + roffText(option->get_name()) + " " + option->get_type_name();
        }
    }
    return line + "\n.br\n";
}

std::string optionsOf(const CLI::App &command) {
    std::string list;
    for (const CLI::Option *option : command.get_options()) {
        if (command.get_parent() && option == command.get_help_ptr()) {
            continue;
        }
        std::string names = option->get_positional() ? option->get_name() : option->get_name(false, true);
        std::string value =
            option->get_positional() || option->get_expected_max() == 0 ? "" : " " + option->get_type_name();
        boost::replace_all(names, ",", ", ");
        boost::replace_all(value, ",", ", ");
        boost::replace_all(value, ":", ": ");
        list += fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roffText(names), roffText(value),
                            roffText(option->get_description()));
    }
    return list;
}

} // namespace

std::string manPageOf(const CLI::App &app) {
    std::string synopsis = synopsisOf(app);
    std::string commands;
    const auto isListed = [](const CLI::App *command) { return !command->get_group().empty(); };
    for (const CLI::App *command : app.get_subcommands(isListed)) {
        synopsis += synopsisOf(*command);
        commands += fmt::format(".SS {}\n{}.\n{}", command->get_name(), roffText(command->get_description()),
                                optionsOf(*command));
    }
    return fmt::format(manPageLayout, fmt::arg("version", STAGELIGHT_VERSION), fmt::arg("synopsis", synopsis),
                       fmt::arg("options", optionsOf(app)), fmt::arg("commands", commands));
}

} // namespace stagelight
