#pragma once

#include "engine/operations/Operation.h"

/// The operations that lay existing partitions out anew, without a shuffle.
namespace stagelight::operations {

RddPtr unite(Operation &op, std::vector<RddPtr> inputs, Role role = Role::Transform);
RddPtr coalesce(Operation &op, const RddPtr &input, int partitions,
                std::optional<Role> role = Role::Transform);
RddPtr cartesian(Operation &op, const RddPtr &left, const RddPtr &right);
RddPtr zip(Operation &op, const RddPtr &left, const RddPtr &right);
/// Counts the partitions at once, to know where each starts.
RddPtr zipWithIndex(Operation &op, const RddPtr &input);

/// In Python, the pass-through function that changes how records are pickled, if they are not so already.
/// It matters because it takes an RDD id and ends fusion.
RddPtr repickle(Operation &op, const RddPtr &input, int pickling);

} // namespace stagelight::operations
