#include "ui/build/RivalButtons.h"

#include "ui/build/BuildModel.h"
#include "ui/theme/Appearance.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace stagelight {

RivalButtons::RivalButtons(BuildModel &model, QWidget *parent) : QWidget(parent), model(model) {
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 12, 0);
    row->setSpacing(6);
    // A block has at most another operation and caching to be set against.
    for (std::size_t place = 0; place < 2; ++place) {
        auto *button = new QPushButton;
        button->setToolTip(tr("Runs the program both ways, side by side. Your text stays as it is."));
        button->setMinimumWidth(40);
        button->setCursor(Qt::PointingHandCursor);
        setRole(button, "link");
        connect(button, &QPushButton::clicked, this, [this, place] { emit chosen(rivalries().at(place)); });
        row->addWidget(button);
    }
    row->addStretch();
    connect(&model, &BuildModel::pipelineChanged, this, &RivalButtons::refresh);
    connect(&model, &BuildModel::selectionChanged, this, &RivalButtons::refresh);
    refresh();
}

std::vector<pipeline::Rivalry> RivalButtons::rivalries() const {
    return model.isLive() && model.selected() >= 0 ? pipeline::rivalsOf(model.pipeline(), model.selected())
                                                   : std::vector<pipeline::Rivalry>();
}

void RivalButtons::refresh() {
    const std::vector<pipeline::Rivalry> found = rivalries();
    std::size_t place = 0;
    for (QPushButton *button : findChildren<QPushButton *>()) {
        button->setVisible(place < found.size());
        if (place < found.size()) {
            const QString rival = QString::fromStdString(found[place].rival.name);
            const QString whole =
                rival.startsWith("with") ? tr("Compare %1").arg(rival) : tr("Compare with %1").arg(rival);
            button->setText(place == 0 ? whole : tr("or %1").arg(rival));
            button->setAccessibleName(whole);
        }
        ++place;
    }
    setHidden(found.empty());
}

} // namespace stagelight
