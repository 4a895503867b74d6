#include "ui/lessons/Views.h"

#include "engine/trace/Narration.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/drawing/Words.h"

#include <QCoreApplication>

#include <array>

namespace stagelight {
namespace {

struct KnownView {
    teaching::View view;
    std::optional<WatchView> watched;
    const char *title;
};

constexpr std::array<KnownView, 8> knownViews{{
    {teaching::View::Following, {}, QT_TRANSLATE_NOOP("Views", "Follow the step")},
    {teaching::View::Records, WatchView::Records, QT_TRANSLATE_NOOP("Views", "Records")},
    {teaching::View::Shuffle, WatchView::Shuffle, QT_TRANSLATE_NOOP("Views", "Shuffle")},
    {teaching::View::Sort, WatchView::Sort, QT_TRANSLATE_NOOP("Views", "Sort")},
    {teaching::View::Timeline, WatchView::Timeline, QT_TRANSLATE_NOOP("Views", "Timeline")},
    {teaching::View::Plan, WatchView::Plan, QT_TRANSLATE_NOOP("Views", "Plan")},
    {teaching::View::Lineage, WatchView::Lineage, QT_TRANSLATE_NOOP("Views", "Lineage")},
    {teaching::View::Code, {}, QT_TRANSLATE_NOOP("Views", "Program")},
}};

const KnownView &known(teaching::View view) {
    return *std::ranges::find(knownViews, view, &KnownView::view);
}

} // namespace

teaching::View settledView(teaching::View view, const trace::Instant &instant) {
    return view == teaching::View::Following
               ? std::ranges::find(knownViews, viewFollowing(instant), &KnownView::watched)->view
               : view;
}

std::optional<WatchView> watchViewOf(teaching::View view, const trace::Instant &instant) {
    return known(settledView(view, instant)).watched;
}

QString narrationOf(const teaching::Page &page, const trace::Replay &replay) {
    if (!page.question.empty() || page.mistake || page.view == teaching::View::Code) {
        return {};
    }
    // After an action, what it returned says more than that the driver prints it.
    const bool prints =
        trace::Instant(replay, page.position).event(trace::DriverEvent::Kind::Printed) != nullptr;
    return words(trace::narrate({replay, {.moment = page.position.moment - (prints ? 1 : 0)}}));
}

QString viewTitle(teaching::View view) {
    return QCoreApplication::translate("Views", known(view).title);
}

} // namespace stagelight
