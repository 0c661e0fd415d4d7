// Chooses a plan from the sizes and samples of the relations, never from the written order.
#pragma once

#include "engine/store/collector.h"
#include "plan.h"

#include <memory>
#include <mutex>

namespace tenon::eval {

Plan makePlan(const Question& question, const store::Database& database,
              const store::Batch& seed = {});

/// The plans of one rule, which forks share. A plan is made again once a size that it assumed is
/// far off.
class PlanCache {
public:
    /// `slot` tells the rule's questions apart.
    std::shared_ptr<const Plan> planFor(std::size_t slot, const Question& question,
                                        const store::Database& database,
                                        const store::Batch& seed) const;

private:
    mutable std::mutex m_mutex;
    mutable std::vector<std::shared_ptr<const Plan>> m_plans;
};

} // namespace tenon::eval
