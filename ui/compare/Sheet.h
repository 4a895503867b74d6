#pragma once

#include "ui/compare/Comparison.h"
#include "ui/compare/Outline.h"

namespace stagelight {

/// A comparison as it stands, with all that its views show worked out once. It is a value.
struct CompareSheet {
    struct CodeLine {
        Span span;
        bool isOwn = false; ///< No other program has it, though they share some lines.
    };
    struct Column {
        QString title;
        QString kind; ///< "RDD · Scala"
        QString path;
        std::string text;
        SourceLanguage language{};
        std::vector<CodeLine> code; ///< Without blank lines and lines that are only comments.
        int keyLine = -1;           ///< The one of those that sets it apart most.
        QString keyCode;

        std::shared_ptr<const trace::Trace> trace; ///< Null until it has run.
        QString state;                             ///< Why it has no trace or no result.
        bool hasFailed = false;
        RunOutline outline;
        trace::Measures measures;
        trace::Verdict::Entry result;
    };
    /// One stop in stepping all the columns together, so that they cross each shuffle at once.
    struct Stop {
        int stage = 0;
        int node = 0;
        bool isShuffle = false;
    };
    enum class Tone : std::uint8_t { Neutral, Good, Doubtful, Bad };

    CompareSheet() = default;
    explicit CompareSheet(const Comparison &comparison);

    /// The column's place at a stop: it waits at its latest where it has nothing to do there.
    static std::optional<Stop> stopOf(const Column &column, Stop stop);
    static const RunOutline::Place &placeOf(const Column &column, Stop own);
    /// One sentence on what the columns have at a stop.
    QString narrate(Stop stop) const;

    std::vector<Column> columns;
    std::vector<Stop> stops;
    trace::Measures most;   ///< The largest of each measure.
    bool isDecided = false; ///< There is a verdict on at least two results.
    Tone tone = Tone::Neutral;
    QString headline;
    QString findings;
};

/// "Humpty 3, Dumpty 2", with how many more rows there are; or why there is no result.
QString resultText(const CompareSheet::Column &column, std::size_t rows);

} // namespace stagelight
