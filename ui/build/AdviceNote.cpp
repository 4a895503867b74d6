#include "ui/build/AdviceNote.h"

#include "ui/build/BuildModel.h"
#include "ui/theme/Appearance.h"

namespace stagelight {

AdviceNote::AdviceNote(const BuildModel &model, QWidget *parent) : QLabel(parent) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setRole(this, "advice");
    const auto refresh = [this, &model] {
        QStringList paragraphs;
        if (model.selected() >= 0) {
            for (const BlockFacts::Advice &advice : model.facts().blocks[model.selected()].advice) {
                paragraphs << advice.title + ": " + advice.text;
            }
        }
        setText(paragraphs.join("\n\n"));
        setHidden(paragraphs.isEmpty());
    };
    for (const auto change : {&BuildModel::factsChanged, &BuildModel::pipelineChanged}) {
        connect(&model, change, this, refresh);
    }
    // Without a parent yet, showing it would open a window.
    hide();
    QMetaObject::invokeMethod(this, refresh, Qt::QueuedConnection);
}

} // namespace stagelight
