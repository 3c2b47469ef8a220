package dev.waybill.pipeline.plan;

import dev.waybill.connectors.load.CopyPlan;
import java.util.List;

/** A copy's plan, with what people should know about it. */
public record PlannedCopy(CopyPlan plan, List<Action> actions, List<String> notes) {}
