#include "tests/bench/window/Timing.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QThread>

#include <algorithm>
#include <iostream>
#include <stdexcept>

namespace stagelight::bench {
namespace {

double millisecondsOn(const QElapsedTimer &clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

} // namespace

double Times::median() const {
    std::vector<double> sorted = all;
    std::ranges::sort(sorted);
    return sorted.at(sorted.size() / 2);
}

double Times::worst() const {
    return std::ranges::max(all);
}

void Wait::measure(const std::function<void()> &begin, const std::function<bool()> &isOver) {
    constexpr qint64 patience = 60'000;
    QElapsedTimer clock;
    clock.start();
    turns.add(frameOf(begin));
    while (!isOver()) {
        if (clock.hasExpired(patience)) {
            throw std::runtime_error("the window did not get there in a minute");
        }
        QThread::usleep(300); // the children need the cores
        turns.add(frameOf([] {}));
    }
    whole.add(millisecondsOn(clock));
}

double frameOf(const std::function<void()> &act) {
    QElapsedTimer clock;
    clock.start();
    act();
    QCoreApplication::processEvents();
    // Layouts that the turn has changed ask for their paint only now.
    QCoreApplication::sendPostedEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return millisecondsOn(clock);
}

void await(const std::function<bool()> &isOver) {
    Wait().measure([] {}, isOver);
}

void printRow(const QStringList &cells) {
    std::cout << "| " << cells.join(" | ").toStdString() << " |\n" << std::flush;
}

void printHeading(const QStringList &titles) {
    std::cout << "\n| " << titles.join(" | ").toStdString() << " |\n|"
              << QString("---|").repeated(titles.size()).toStdString() << '\n';
}

QString millisecondsText(double milliseconds) {
    return QString::number(milliseconds, 'f', milliseconds < 20 ? 1 : 0);
}

} // namespace stagelight::bench
