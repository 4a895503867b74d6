#pragma once

#include "engine/pipeline/Catalogue.h"

#include <QComboBox>

namespace stagelight {

/// A combo box that asks only for the room that its present choice needs, so that several share a line.
class Picker : public QComboBox {
    Q_OBJECT

public:
    explicit Picker(const QString &name);

    /// Each value is its own label. Emits nothing, and leaves an unchanged list alone.
    void offer(const std::vector<std::string> &values);
    void offer(std::span<const pipeline::Choice> choices);
    /// A value that is not on offer is added.
    void choose(std::string_view value);
    std::string value() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    void showPopup() override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void offer(const QStringList &values, const QStringList &labels);

    QStringList offered;
};

} // namespace stagelight
