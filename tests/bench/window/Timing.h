#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace stagelight::bench {

/// Repeated measurements of one thing, in milliseconds.
class Times {
public:
    void add(double milliseconds) { all.push_back(milliseconds); }
    double median() const;
    double worst() const;
    bool isEmpty() const { return all.empty(); }

private:
    std::vector<double> all;
};

/// Something that the user waits for, and the turns of the event loop meanwhile.
struct Wait {
    Times whole;
    Times turns;

    /// From `begin` until `isOver` holds and the window has been painted. Throws if that takes a minute.
    void measure(const std::function<void()> &begin, const std::function<bool()> &isOver);
};

/// The milliseconds that `act` takes, with the layout and the paints that it sets off.
double frameOf(const std::function<void()> &act);

/// Runs the event loop until the condition holds.
void await(const std::function<bool()> &isOver);

/// A line of a Markdown table.
void printRow(const QStringList &cells);
void printHeading(const QStringList &titles);
QString millisecondsText(double milliseconds);

} // namespace stagelight::bench
