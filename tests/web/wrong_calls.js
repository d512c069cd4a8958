/** Never run. `tsc` fails if it accepts any of these calls. */

import { change } from "../../src/arcani/web/rosters/static/state.js";
import { api } from "../../src/arcani/web/static/api.js";
import { download } from "../../src/arcani/web/static/download.js";

// @ts-expect-error No such path.
api("GET /api/nowhere");
// @ts-expect-error No such method.
api("DELETE /api/campaigns/seat/notes");
// @ts-expect-error No body.
api("PUT /api/campaigns/seat/notes");
// @ts-expect-error A misspelt key in the body.
api("PUT /api/campaigns/seat/notes", { body: { note: "" } });
// @ts-expect-error JSON in place of a form.
api("POST /api/rosters", { body: { name: "Rifles" } });
// @ts-expect-error No path parameter.
api("GET /api/host/campaigns/{campaign}");
// @ts-expect-error A misspelt query parameter.
api("GET /api/rosters/mine", { after: 1 });
// @ts-expect-error A key that the answer lacks.
api("GET /api/campaigns/seat/notes").then((answer) => answer.note);
// @ts-expect-error An answer that may be empty.
api("GET /api/rosters/mine").then((roster) => roster.name);
// @ts-expect-error A value that the route does not take.
download("GET /api/rosters/mine/export", { kind: "pdf" });
// @ts-expect-error A misspelt key in a roster's change.
change("Undo", "POST /api/rosters/mine/undo", { body: { number: 1 } });
