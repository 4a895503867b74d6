#pragma once

#include "engine/trace/Trace.h"
#include "engine/value/Value.h"

#include <functional>

namespace stagelight {
class Recorder;
}

namespace stagelight::plotting {

class FigureObject;

/// Gives the bytes of a "png", "svg" or "pdf" file.
using DrawFigure =
    std::function<std::string(const trace::Figure &, std::string_view format, double dotsPerInch)>;

/// A run's open figures, and what pyplot remembers between calls.
class Easel {
public:
    static constexpr int mostFigures = 100;

    /// It is the current one for as long as it lives, on the thread of the current Runtime.
    Easel(Recorder &recorder, DrawFigure draw, bool isPreview);
    ~Easel();
    Easel(const Easel &) = delete;
    Easel &operator=(const Easel &) = delete;
    /// Raises inside a task.
    static Easel &current();

    /// It becomes the current figure. `number` is what the program calls it, if anything.
    FigureObject &newFigure(Value number = {});
    /// Makes one if none is open.
    FigureObject &currentFigure();
    void makeCurrent(FigureObject &figure);
    /// Puts it in the trace, unless nothing is drawn on it, and closes it.
    void show(FigureObject &figure);
    /// As a notebook does at the end of a cell.
    void showAll();
    /// One that was saved and never shown is shown now, so that the window has it too.
    void close(FigureObject &figure);
    std::string fileOf(FigureObject &figure, std::string_view format, double dotsPerInch) const;

    std::vector<Value> open; ///< The current one is last.
    std::string palette;
    Value settings; ///< `rcParams`, once the program has asked for it.

private:
    Recorder &recorder;
    DrawFigure draw;
    bool isPreview;
    int figuresMade = 0;
    int figuresShown = 0;
};

} // namespace stagelight::plotting
