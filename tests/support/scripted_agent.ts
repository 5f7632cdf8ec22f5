import { Connection } from "../../src/client/connection.ts";
import type { TestBridge } from "./bridge.ts";
import { until } from "./wait.ts";

/** Stands where the Pi extension does, for a test to speak for. */
export async function attachAgent(bridge: TestBridge, label = "reports") {
  const connection = new Connection({ port: bridge.port, home: bridge.home });
  const [id, orders] = [crypto.randomUUID(), []];
  connection.stream(`/agent?id=${id}&label=${label}`, (order) => order && orders.push(order));
  bridge.defer(() => connection.close());
  const agent = {
    id,
    orders,
    async next(type: string) {
      const order = await until(() => orders.find((each) => each.type === type), `an order to ${type}`);
      return orders.splice(orders.indexOf(order), 1)[0];
    },
    report: (...events: object[]) => connection.post("/agent", { id, events }),
    close: () => connection.close(),
  };
  await agent.next("attached");
  return agent;
}
