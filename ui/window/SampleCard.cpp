#include "ui/window/SampleCard.h"

#include "ui/document/Languages.h"
#include "ui/document/RunProcess.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"

#include <QKeyEvent>
#include <QPainter>

namespace stagelight {
namespace {

constexpr std::size_t sampleRows = 4;
constexpr qreal sampleRowPitch = 34;

bool shuffles(const trace::Operator &op) {
    return std::ranges::any_of(op.inputs, &trace::Operator::Input::wide);
}

QColor operatorColour(const trace::Operator &op, const Theme &theme) {
    switch (op.kind) {
    case trace::Operator::Kind::Source: return theme.source;
    case trace::Operator::Kind::Action: return theme.action;
    case trace::Operator::Kind::Transformation: break;
    }
    return shuffles(op) ? theme.wide : theme.narrow;
}

/// The way to the program's last result, in brief: its source, its first step, its first shuffle or else its
/// last step, and the result.
std::vector<const trace::Preview *> highlights(const trace::Trace &trace) {
    std::vector<const trace::Preview *> rows;
    for (auto row = trace.previews.rbegin(); row != trace.previews.rend(); ++row) {
        const auto &inputs = trace.operators.at(rows.empty() ? row->op : rows.front()->op).inputs;
        // Of a call in a loop, only one round has a preview.
        if (rows.empty() ||
            (!inputs.empty() && trace.operators[inputs.front().op].span == trace.operators[row->op].span)) {
            rows.insert(rows.begin(), &*row);
        }
    }
    if (rows.size() > sampleRows) {
        const auto third = rows.begin() + 2;
        *third = *std::find_if(third, rows.end() - 2,
                               [&](const trace::Preview *row) { return shuffles(trace.operators[row->op]); });
        rows.erase(third + 1, rows.end() - 1);
    }
    return rows;
}

} // namespace

SampleCard::SampleCard(Sample sample, QWidget *parent) : QAbstractButton(parent), sample(std::move(sample)) {
    setText(this->sample.title);
    setAccessibleDescription(this->sample.blurb);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

SampleCard::~SampleCard() = default;

void SampleCard::startPreview() {
    preview = std::make_unique<RunProcess>(
        RunRequest{.mode = RunRequest::Mode::Preview, .path = sample.path.toStdString(), .text = sample.text},
        samplesFolder());
    connect(preview.get(), &RunProcess::finished, this, [this] {
        colours = KeyColours(*preview->trace());
        update();
    });
}

void SampleCard::paintRecords(QPainter &painter, const QRectF &area) const {
    constexpr qreal nameWidth = 92;
    const Theme &theme = currentTheme();
    const trace::Trace &trace = *preview->trace();
    QRectF row(area.topLeft(), QSizeF(area.width(), chipHeight));
    for (const trace::Preview *shown : highlights(trace)) {
        const trace::Operator &op = trace.operators[shown->op];
        if (row.top() > area.top()) {
            paintBox(painter, {row.left() + 3, row.center().y() - sampleRowPitch + 6, 2, sampleRowPitch - 12},
                     1, theme.track);
        }
        paintBox(painter, {row.left(), row.center().y() - 4, 8, 8}, 4, operatorColour(op, theme));
        paintText(painter, {row.left() + 16, row.top(), nameWidth - 16, chipHeight}, op.name.c_str(),
                  codeFont(11), theme.muted);
        qreal x = row.left() + nameWidth + chipGap;
        for (const trace::Record &record : shown->records) {
            const QString label = QString::fromStdString(record.label);
            const bool isFirst = &record == &shown->records.front();
            const qreal width = isFirst ? chipWidth(label, row.right() - x) : chipWidth(label);
            if (x + width > row.right()) {
                break;
            }
            paintChip(painter, {x, row.top(), width, chipHeight}, label, colours.of(record.subject, theme));
            x += width + chipGap;
        }
        row.translate(0, sampleRowPitch);
    }
}

void SampleCard::paintEvent(QPaintEvent * /*event*/) {
    if (!preview) {
        startPreview();
    }
    const Theme &theme = currentTheme();
    const bool isActive = underMouse() || hasFocus();
    QPainter painter(this);
    paintBox(painter, rect(), 12, theme.card, isActive ? theme.accent : theme.border, isActive ? 2 : 1);

    const QRectF picture(8, 8, width() - 16, sampleRows * sampleRowPitch + 22);
    paintBox(painter, picture, 8, theme.isDark ? theme.well : blend(theme.card, theme.well, 0.7));
    if (!preview->isRunning()) {
        paintRecords(painter, picture.adjusted(12, 16, -10, 0));
    }

    const QRectF words(20, picture.bottom() + 14, width() - 40, 22);
    paintText(painter, words, sample.title, uiFont(16, QFont::Bold), theme.text);
    painter.setFont(uiFont(13));
    painter.setPen(theme.muted);
    painter.drawText(QRectF(words.left(), words.bottom() + 4, words.width(), 50), Qt::TextWordWrap,
                     sample.blurb);

    const QRectF foot(words.left(), height() - 34, words.width(), 20);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.accent);
    painter.drawPolygon(QPolygonF({{0, -5}, {9, 0}, {0, 5}}).translated(foot.left(), foot.center().y()));
    paintText(painter, foot.adjusted(16, 0, 0, 0), tr("Watch it run"), uiFont(13, QFont::DemiBold),
              theme.accent);
    paintText(painter, foot, traitsOf(sample.language).name, uiFont(12), theme.muted, Qt::AlignRight);
}

void SampleCard::keyPressEvent(QKeyEvent *event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace stagelight
