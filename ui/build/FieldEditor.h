#pragma once

#include "engine/pipeline/Pipeline.h"

#include <QWidget>

namespace stagelight {

namespace trace {
struct Table;
}

/// Edits one argument of a block, in the way that suits its kind.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    /// A field that holds code is edited as code, whatever its kind.
    static FieldEditor *create(const pipeline::Parameter &parameter, bool isCode, const QString &name);

    virtual pipeline::Field field() const = 0;
    /// Emits nothing.
    virtual void setField(const pipeline::Field &field) = 0;
    /// What an empty field stands for.
    virtual void setPlaceholder(const QString & /*text*/) {}
    /// What the block's inputs hold, for pickers to offer. Emits nothing.
    virtual void setTables(const trace::Table & /*input*/, const trace::Table * /*second*/) {}

signals:
    /// A keystroke: the value may be half typed.
    void edited();
    /// Enter, a click, or the focus leaving.
    void finished();
};

/// Whether a parameter's field is typed as code.
bool isEditedAsCode(const pipeline::Parameter &parameter, const pipeline::Field &field);

} // namespace stagelight
