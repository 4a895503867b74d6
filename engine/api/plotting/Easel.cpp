#include "engine/api/plotting/Easel.h"

#include "engine/api/plotting/Drawing.h"
#include "engine/scheduler/Recorder.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

struct EaselLink {
    Easel *easel = nullptr;
};

} // namespace

Easel::Easel(Recorder &recorder, DrawFigure draw, bool isPreview)
    : recorder(recorder), draw(std::move(draw)), isPreview(isPreview) {
    Runtime::current().state<EaselLink>().easel = this;
}

Easel::~Easel() {
    Runtime::current().state<EaselLink>().easel = nullptr;
}

Easel &Easel::current() {
    Easel *easel = Runtime::current().state<EaselLink>().easel;
    if (!easel) {
        unsupported("drawing inside a task", "Collect the records, and draw them in the driver.");
    }
    return *easel;
}

FigureObject &Easel::newFigure(Value number) {
    const Ref<FigureObject> figure = make<FigureObject>();
    figure->serial = ++figuresMade;
    figure->number = number.isBound() ? std::move(number) : Value::integer(figure->serial);
    figure->figure.span = Runtime::current().at;
    if (const Value *size = settings.isBound()
                                ? settings.as<Dict>().table().find(Value::string("figure.figsize"))
                                : nullptr) {
        figure->resize(*size);
    }
    Runtime::current().adopt(figure); // it and its axes refer to each other
    open.push_back(figure);
    return *figure;
}

FigureObject &Easel::currentFigure() {
    return open.empty() ? newFigure() : open.back().as<FigureObject>();
}

void Easel::makeCurrent(FigureObject &figure) {
    const Value held(figure);
    std::erase_if(open, [&](const Value &each) { return each.isIdentical(held); });
    open.push_back(held);
}

void Easel::show(FigureObject &figure) {
    if (!isPreview && !figure.isBlank() && ++figuresShown <= mostFigures) {
        recorder.emit(figure.snapshot());
    } else if (figuresShown > mostFigures) {
        recorder.notice("many figures", figure.figure.span,
                        fmt::format("Only the first {} figures are shown.", mostFigures));
    }
    figure.isSaved = false;
    close(figure);
}

void Easel::showAll() {
    std::ranges::sort(open, std::greater(), [](const Value &each) { return each.as<FigureObject>().serial; });
    while (!open.empty()) {
        show(open.back().as<FigureObject>());
    }
}

void Easel::close(FigureObject &figure) {
    if (figure.isSaved) {
        show(figure);
    } else {
        makeCurrent(figure);
        open.pop_back();
    }
}

std::string Easel::fileOf(FigureObject &figure, std::string_view format, double dotsPerInch) const {
    if (isPreview) {
        return {};
    }
    if (!draw) {
        unsupported("saving a figure where nothing can draw it");
    }
    figure.isSaved = true;
    return draw(figure.snapshot(), format, dotsPerInch);
}

} // namespace stagelight::plotting
