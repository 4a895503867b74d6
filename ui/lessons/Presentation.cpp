#include "ui/lessons/Presentation.h"

#include "engine/trace/Narration.h"
#include "ui/document/Document.h"
#include "ui/lessons/PageText.h"
#include "ui/lessons/ProseArea.h"
#include "ui/lessons/SingleView.h"
#include "ui/lessons/Tour.h"
#include "ui/lessons/Views.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ElidedLabel.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPage.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/BreakButton.h"
#include "ui/watch/panels/Toggle.h"
#include "ui/watch/whatif/WhatIfBar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>

#include <array>

namespace stagelight {
namespace {

constexpr auto textSizeSetting = "present/textSize";
constexpr auto speedSetting = "present/speed";
constexpr auto motionSetting = "present/motion";
constexpr std::array textScales{0.7, 0.85, 1.0, 1.15, 1.3, 1.5};
constexpr int usualTextSize = 2;
constexpr int viewCount = static_cast<int>(teaching::View::Code) + 1;

QPushButton *quietButton(const QString &text, const QString &name, const QString &keys) {
    auto *button = new QPushButton(text);
    setRole(button, "quiet");
    button->setAccessibleName(name);
    button->setToolTip(QStringLiteral("%1 (%2)").arg(name, keys));
    return button;
}

/// The lines that hold the span, as one, or else the program's name.
QString codeAt(const SourceFile &source, std::optional<Span> span) {
    constexpr std::size_t longest = 400;
    if (!span) {
        return QString::fromStdString(source.name());
    }
    const Span lines{source.line(source.locate(span->begin).line).begin,
                     source.line(source.locate(span->end).line).end};
    return QString::fromStdString(std::string(source.text(lines).substr(0, longest)))
        .simplified()
        .replace("( ", "(");
}

/// On a wide screen, each paragraph would cost the view most of a line.
teaching::Page withoutBreaks(teaching::Page page) {
    for (teaching::Run &run : page.text) {
        if (run.style == teaching::Run::Style::ParagraphBreak) {
            run = {.text = " "};
        }
    }
    return page;
}

} // namespace

Presentation::Presentation(Document &document, WatchPage &watch, Tour &tour, QWidget *parent)
    : QWidget(parent, Qt::Window), watch(watch), playback(watch.playback()), tour(tour),
      heading(new ElidedLabel), counter(new ElidedLabel({}, "description")),
      view(new SingleView(playback, document.language())), text(new ProseArea(tr("Narration"))),
      views(new QComboBox), speed(new QComboBox),
      play(quietButton(tr("Play"), tr("Play or pause"), tr("Space"))),
      motion(makeToggle(tr("Motion"), tr("Show records moving (M)"))),
      smaller(quietButton(tr("A−"), tr("Smaller text"), "-")),
      larger(quietButton(tr("A+"), tr("Larger text"), "+")),
      textSize(QSettings().value(textSizeSetting, usualTextSize).toInt()),
      speedBefore(playback.speedFactor()) {
    setWindowTitle(tr("Present"));
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowModality(Qt::WindowModal);
    setFocusPolicy(Qt::ClickFocus);
    text->setObjectName("presentedText");
    view->hideTitle();
    view->addLeadingWidget(heading);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(pageMargin, cardGap, pageMargin, 6);
    column->setSpacing(6);
    column->addWidget(view, 1);
    auto *indented = new QHBoxLayout;
    indented->setContentsMargins(pageMargin, 6, pageMargin, 0);
    indented->addWidget(text);
    column->addLayout(indented);
    QBoxLayout *controls = makeControls();
    column->addLayout(controls);
    // A lesson's pages are about the run that it sets up.
    if (!teaches() && document.canRerun()) {
        addExperiments(document, *column, *controls);
    }
    addKeys();

    connect(&playback, &Playback::moved, this, &Presentation::showPosition);
    connect(&playback, &Playback::settingsChanged, this,
            [this] { play->setText(this->playback.isPlaying() ? tr("Pause") : tr("Play")); });
    connect(&tour, &Tour::changed, this, &Presentation::showPage);
    playback.pause();
    tour.turnTo(tour.index());
    changeTextSize(0);
    showPage();
    setFocus();
}

QBoxLayout *Presentation::makeControls() {
    QPushButton *back = quietButton(tr("Back"), tr("Back"), tr("Page Up"));
    QPushButton *next = quietButton(tr("Next"), tr("Next"), tr("Page Down"));
    QPushButton *leave = quietButton(tr("Leave"), tr("Leave the presentation"), tr("Esc"));
    for (int index = 0; index < viewCount; ++index) {
        views->addItem(viewTitle(static_cast<teaching::View>(index)));
    }
    views->setAccessibleName(tr("View"));
    views->setToolTip(tr("View (0 to 7)"));
    for (const qreal factor : {0.25, 0.5, 1.0, 2.0, 4.0}) {
        speed->addItem(tr("%L1×").arg(factor), factor);
    }
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Speed ([ and ])"));
    setRole(views, "quiet");
    setRole(speed, "quiet");

    auto *row = new QHBoxLayout;
    row->setSpacing(4);
    row->addSpacing(pageMargin);
    row->addWidget(counter, 1);
    for (QWidget *control :
         std::initializer_list<QWidget *>{back, play, next, views, speed, motion, smaller, larger, leave}) {
        control->setFocusPolicy(Qt::TabFocus);
        row->addWidget(control);
    }
    play->setHidden(teaches());

    connect(back, &QPushButton::clicked, this, [this] { step(-1); });
    connect(next, &QPushButton::clicked, this, [this] { step(1); });
    connect(play, &QPushButton::clicked, this, &Presentation::togglePlaying);
    connect(leave, &QPushButton::clicked, this, &QWidget::close);
    connect(smaller, &QPushButton::clicked, this, [this] { changeTextSize(-1); });
    connect(larger, &QPushButton::clicked, this, [this] { changeTextSize(1); });
    connect(views, &QComboBox::currentIndexChanged, this, [this](int index) {
        view->choose(static_cast<teaching::View>(index));
        showPosition();
    });
    connect(speed, &QComboBox::currentIndexChanged, this, [this] {
        playback.setSpeed(speed->currentData().toReal());
        QSettings().setValue(speedSetting, speed->currentData());
    });
    connect(motion, &QPushButton::toggled, this, [this](bool isOn) {
        playback.setMotion(isOn);
        QSettings().setValue(motionSetting, isOn);
    });
    const int remembered = speed->findData(QSettings().value(speedSetting).toReal());
    speed->setCurrentIndex(remembered < 0 ? speed->findData(1.0) : remembered);
    motion->setChecked(QSettings().value(motionSetting, true).toBool());
    playback.setSpeed(speed->currentData().toReal());
    playback.setMotion(motion->isChecked());
    return row;
}

void Presentation::addExperiments(Document &document, QBoxLayout &column, QBoxLayout &controls) {
    WhatIfBar &bar = watch.placeWhatIf(&column);
    // A widget says this before it deletes its children.
    connect(this, &QObject::destroyed, &watch, [page = &watch] { page->placeWhatIf(nullptr); });
    QPushButton *whatIf =
        makeToggle(tr("What if"), tr("Try other partitions or cores, and see the same step (W)"));
    // A button's own shortcut clicks only after a pause, in which a digit would choose a view.
    connect(new QShortcut(Qt::Key_W, whatIf), &QShortcut::activated, whatIf, &QPushButton::click);
    whatIf->setChecked(!bar.isHidden());
    connect(whatIf, &QPushButton::clicked, &bar, &WhatIfBar::setOpen);
    connect(&bar, &WhatIfBar::openChanged, whatIf, &QPushButton::setChecked);
    controls.insertWidget(controls.indexOf(views), new BreakButton(document, playback));
    controls.insertWidget(controls.indexOf(views), whatIf);
}

void Presentation::addKeys() {
    const auto onKeys = [this](const QList<QKeySequence> &keys, auto action) {
        auto *shortcut = new QShortcut(this);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, this, action);
    };
    onKeys({Qt::Key_PageDown, Qt::Key_Right}, [this] { step(1); });
    onKeys({Qt::Key_PageUp, Qt::Key_Left}, [this] { step(-1); });
    onKeys({Qt::Key_Home}, [this] { goToEnd(false); });
    onKeys({Qt::Key_End}, [this] { goToEnd(true); });
    // A clicker's start button sends F5 and Esc in turn.
    onKeys({Qt::Key_Escape, Qt::Key_F5}, [this] { close(); });
    onKeys({Qt::Key_Space}, [this] {
        if (auto *button = qobject_cast<QPushButton *>(focusWidget())) {
            button->click();
        } else {
            teaches() ? step(1) : togglePlaying();
        }
    });
    onKeys({Qt::Key_Plus, Qt::Key_Equal}, [this] { changeTextSize(1); });
    onKeys({Qt::Key_Minus}, [this] { changeTextSize(-1); });
    onKeys({Qt::Key_BracketLeft}, [this] { speed->setCurrentIndex(std::max(speed->currentIndex() - 1, 0)); });
    onKeys({Qt::Key_BracketRight},
           [this] { speed->setCurrentIndex(std::min(speed->currentIndex() + 1, speed->count() - 1)); });
    onKeys({Qt::Key_M}, [this] { motion->toggle(); });
    for (int index = 0; index < viewCount; ++index) {
        onKeys({Qt::Key_0 + index}, [this, index] { views->setCurrentIndex(index); });
    }
    for (const auto &[key, grain] : {std::pair{Qt::Key_R, trace::Grain::Record},
                                     {Qt::Key_O, trace::Grain::Operator},
                                     {Qt::Key_S, trace::Grain::Stage},
                                     {Qt::Key_J, trace::Grain::Job}}) {
        onKeys({key}, [this, chosen = grain] { playback.setGrain(chosen); });
    }
}

bool Presentation::teaches() const {
    return tour.page() != nullptr;
}

void Presentation::step(int by) {
    if (teaches()) {
        tour.turnTo(tour.index() + by);
    } else if (by > 0) {
        playback.stepForward(playback.grain());
    } else {
        playback.stepBack(playback.grain());
    }
}

void Presentation::goToEnd(bool last) {
    if (teaches()) {
        tour.turnTo(last ? static_cast<int>(tour.pages().size()) - 1 : 0);
    } else {
        playback.seek(last ? playback.recording()->replay.end() : trace::Position{});
    }
}

void Presentation::togglePlaying() {
    playback.isPlaying() ? playback.pause() : playback.play();
}

void Presentation::changeTextSize(int by) {
    constexpr int largest = textScales.size() - 1;
    textSize = std::clamp(textSize + by, 0, largest);
    QSettings().setValue(textSizeSetting, textSize);
    smaller->setEnabled(textSize > 0);
    larger->setEnabled(textSize < largest);
    fit();
}

void Presentation::showPage() {
    if (teaches()) {
        views->setCurrentIndex(
            static_cast<int>(tour.task() != nullptr ? teaching::View::Code : tour.page()->view));
        view->choose(static_cast<teaching::View>(views->currentIndex()), tour.page()->litCode());
    }
    showPosition();
}

void Presentation::showPosition() {
    const trace::Instant instant = playback.instant();
    const std::optional<Span> code = teaches() ? tour.page()->code : instant.span();
    heading->setText(
        codeAt(instant.trace().source, view->shownView() == teaching::View::Code ? std::nullopt : code));
    if (teaches()) {
        text->setHtml(pageHtml(withoutBreaks(*tour.page()), instant.trace().source, currentTheme()));
        view->setNarration(tour.task() != nullptr ? QString() : narrationOf(*tour.page(), instant.replay()));
        counter->setText(tr("%1 · %2 of %3")
                             .arg(QString::fromStdString(tour.lesson()->title),
                                  QString::number(tour.index() + 1), QString::number(tour.pages().size())));
    } else {
        text->setHtml(paragraphHtml(words(trace::narrate(instant)), currentTheme().text));
        counter->setText(words(trace::jobNote(instant)));
    }
    fit();
}

void Presentation::resizeEvent(QResizeEvent *event) {
    QWidget::resizeEvent(event);
    fit();
}

void Presentation::closeEvent(QCloseEvent *event) {
    playback.pause();
    playback.setSpeed(speedBefore);
    playback.setMotion(true);
    QWidget::closeEvent(event);
}

/// The words get their chosen size, unless they would then leave the view less than half the screen.
void Presentation::fit() {
    const qreal screen = std::min(width() / 1280.0, height() / 720.0);
    const qreal scale = screen * textScales[textSize];
    const int room = width() - 4 * pageMargin;
    const int most = qRound(height() * 0.36 * std::max(1.0, textScales[textSize]));
    int pixels = std::max(12, qRound((teaches() ? 25 : 30) * scale));
    const QFont::Weight weight = teaches() ? QFont::Normal : QFont::Medium; // a lesson has its own emphasis
    const int twoLines = pixels * 3 + 6;
    while (pixels > 12 && text->heightNeeded(uiFont(pixels, weight), room) > most) {
        --pixels;
    }
    text->setFont(uiFont(pixels, weight));
    text->setFixedHeight(std::min(std::max(text->heightNeeded(text->font(), room), twoLines), most));
    heading->setFont(codeFont(std::max(12, qRound(19 * scale))));
    view->setMagnification(std::max(0.8, 1.45 * scale), std::max(0.7, 1.12 * scale));
}

} // namespace stagelight
