package tables_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/tablestest"
	"github.com/onefold/onefold/internal/testdb"
)

func TestChildrenAndGrandchildrenPassToTheRowThatStays(t *testing.T) {
	each(t, users+`
		CREATE TABLE carts (id INTEGER PRIMARY KEY, user_id INTEGER UNIQUE REFERENCES users (id)); INSERT INTO carts VALUES (11, 1), (12, 2);
		CREATE TABLE items (id INTEGER PRIMARY KEY, cart_id INTEGER NOT NULL REFERENCES carts (id) ON DELETE CASCADE, sku VARCHAR(9), quantity INTEGER, UNIQUE (cart_id, sku));
		INSERT INTO items VALUES (21, 11, 'tea', 1), (22, 12, 'tea', 2), (23, 11, 'jam', 4);
		CREATE TABLE wraps (item_id INTEGER NOT NULL REFERENCES items (id) ON DELETE CASCADE, color VARCHAR(9) NOT NULL, note TEXT, PRIMARY KEY (item_id, color));
		INSERT INTO wraps VALUES (21, 'red', 'source'), (22, 'red', 'target'), (21, 'blue', 'source'), (23, 'red', 'source');
		CREATE TABLE bows (item_id INTEGER, color VARCHAR(9), FOREIGN KEY (item_id, color) REFERENCES wraps (item_id, color));
		INSERT INTO bows VALUES (21, 'red'), (22, 'red'), (21, 'blue');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: sum", "# sum:", "sum:"))
			s.roundTrip(oneIntoTwo, "SELECT * FROM carts", "12 2", "SELECT * FROM items", "22 12 tea 3; 23 12 jam 4",
				"SELECT * FROM wraps", "22 blue source; 22 red target; 23 red source", "SELECT * FROM bows", "22 blue; 22 red; 22 red")
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: keep_target",
				"items.\n    on_conflict: keep_target", "items.\n    on_conflict: keep_source"))
			again := oneIntoTwo
			again.Merge = "again"
			s.roundTrip(again, "SELECT * FROM carts", "11 2", "SELECT * FROM items", "22 11 tea 2; 23 11 jam 4",
				"SELECT * FROM wraps", "22 blue source; 22 red target; 23 red source")
		})
}

const profiles = users + `
	CREATE TABLE profiles (user_id INTEGER PRIMARY KEY REFERENCES users (id), handle VARCHAR(9) UNIQUE); INSERT INTO profiles VALUES (1, 'one'), (2, 'two');
	CREATE TABLE photos (profile INTEGER NOT NULL REFERENCES profiles (user_id), number INTEGER NOT NULL, caption TEXT, PRIMARY KEY (profile, number));
	INSERT INTO photos VALUES (1, 1, 'a'), (1, 2, 'b'), (2, 1, 'c'), (1, 3, 'd'), (1, 4, 'e'), (1, 5, 'f');
	CREATE TABLE tags (profile INTEGER, number INTEGER, FOREIGN KEY (profile, number) REFERENCES photos (profile, number) ON UPDATE CASCADE);
	INSERT INTO tags VALUES (1, 1), (1, 2), (1, 2), (2, 1);
	CREATE TABLE links (id INTEGER PRIMARY KEY, handle VARCHAR(9) REFERENCES profiles (handle) ON DELETE SET NULL); INSERT INTO links VALUES (1, 'one');
	CREATE TABLE edits (id INTEGER PRIMARY KEY, created_by INTEGER REFERENCES profiles (user_id) ON UPDATE RESTRICT, updated_by INTEGER REFERENCES profiles (user_id));
	INSERT INTO edits VALUES (1, 1, 1), (2, 1, 2);`

func TestTablesKeyedByTheAccountMoveWithTheirChildren(t *testing.T) {
	each(t, profiles, func(t *testing.T, s *shop) {
		s.use(s.scan("users", "on_conflict: undecided", "on_conflict: keep_target"))
		s.roundTrip(oneIntoTwo, "SELECT * FROM profiles", "2 two", "SELECT * FROM photos", "2 1 c; 2 2 b; 2 3 d; 2 4 e; 2 5 f",
			"SELECT * FROM tags", "2 1; 2 1; 2 2; 2 2", "SELECT * FROM links", "1 two", "SELECT * FROM edits", "1 2 2; 2 2 2")
		s.roundTrip(call("1", "3"), "SELECT * FROM profiles", "2 two; 3 one", "SELECT COUNT(*) FROM photos WHERE profile = 3", "5",
			"SELECT * FROM tags", "2 1; 3 1; 3 2; 3 2", "SELECT * FROM links", "1 one", "SELECT * FROM edits", "1 3 3; 2 3 2")
		s.use(s.scan("users", "on_conflict: undecided", "on_conflict: keep_target", "keep_target", "keep_source"))
		s.roundTrip(call("2", "1"), "SELECT * FROM profiles", "1 two", "SELECT * FROM photos", "1 1 c; 1 2 b; 1 3 d; 1 4 e; 1 5 f")
	})
}

func TestRowsTiedToANewOrEditedOneStayWithIt(t *testing.T) {
	each(t, users+`
		CREATE TABLE folders (user_id INTEGER NOT NULL REFERENCES users (id), id INTEGER NOT NULL, parent INTEGER, name TEXT,
			PRIMARY KEY (user_id, id), FOREIGN KEY (user_id, parent) REFERENCES folders (user_id, id));
		INSERT INTO folders VALUES (1, 1, NULL, 'a'), (1, 2, NULL, 'b'), (1, 3, NULL, 'c'), (1, 4, 1, 'd'), (1, 5, 2, 'e'), (1, 6, 3, 'f'), (1, 7, 6, 'g');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(call("1", "3"), "SELECT DISTINCT user_id FROM folders", "3")
			s.merge(oneIntoTwo)
			s.Exec("UPDATE folders SET name = 'D' WHERE id = 4; INSERT INTO folders VALUES (2, 8, 5, 'h')")
			s.undo(oneIntoTwo, "Folders 4")
			s.Expect("SELECT id, user_id FROM folders", "1 2; 2 2; 3 1; 4 2; 5 2; 6 1; 7 1; 8 2")
		})
}

func TestEqualRowsWithoutAKeyAreCounted(t *testing.T) {
	each(t, users+`CREATE TABLE hits (user_id INTEGER REFERENCES users (id), page TEXT);
		INSERT INTO hits VALUES (1, 'a'), (1, 'b'), (1, 'a'), (2, 'a'), (1, 'a'), (1, 'a'), (2, 'a'), (1, NULL), (2, NULL), (1, 'A'), (3, 'a');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, "SELECT user_id, COUNT(*) FROM hits GROUP BY user_id", "2 10; 3 1")
		})
}

func TestAwkwardNamesAndTextIDs(t *testing.T) {
	each(t, `«¦CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false);¦»
		CREATE TABLE "User" ("Key" VARCHAR(20) «COLLATE NOCASE¦COLLATE nocase¦» PRIMARY KEY, "e mail" VARCHAR(20) UNIQUE, "order" INTEGER, "Is Banned" BOOLEAN);
		INSERT INTO "User" VALUES ('o''hara\', 'a@x', 1, true), ('김 $1 ?', 'b@x', 2, false), ('none', NULL, 3, false);
		CREATE TABLE "order" ("select" VARCHAR(20) «COLLATE NOCASE¦COLLATE nocase¦» NOT NULL REFERENCES "User" ("Key"),
			"a""b: #c" VARCHAR(9) «COLLATE NOCASE¦COLLATE nocase¦» NOT NULL, PRIMARY KEY ("select", "a""b: #c"));
		INSERT INTO "order" VALUES ('o''hara\', 'Tea'), ('김 $1 ?', 'TEA'), ('O''HARA\', 'jam'), ('o''hara\', 'it''s');
		CREATE TABLE "null" ("undecided" VARCHAR(20) REFERENCES "User" ("e mail")); INSERT INTO "null" VALUES ('a@x'), (NULL);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("User"))
			s.roundTrip(call(`o'hara\`, "김 $1 ?"), `SELECT * FROM "order"`, "김 $1 ? TEA; 김 $1 ? it's; 김 $1 ? jam",
				`SELECT * FROM "null"`, "NULL; b@x", `SELECT "order" FROM "User" WHERE "Is Banned"`, "1; 2")
			for _, c := range []participant.Call{call(`o'hara\`, "none"), call("none", "NONE")} {
				if preview, err := s.database.Preview(t.Context(), c); err != nil || len(preview.Blockers) != 1 {
					t.Errorf("%s: the preview is %v, %v", c.Merge, preview, err)
				}
			}
		})
}

func TestUUIDsInEachDatabasesOwnForm(t *testing.T) {
	const a, b = "0b0e3a52-6f1c-4d7e-9a10-00000000000a", "0b0e3a52-6f1c-4d7e-9a10-00000000000b"
	each(t, fmt.Sprintf(`
		CREATE TABLE members (id «TEXT¦UUID¦UUID» PRIMARY KEY); INSERT INTO members VALUES ('%s'), ('%s');
		CREATE TABLE likes (member_id «TEXT¦UUID¦UUID» NOT NULL REFERENCES members (id), post INTEGER NOT NULL, PRIMARY KEY (member_id, post));
		INSERT INTO likes VALUES ('%[1]s', 1), ('%[1]s', 2), ('%[2]s', 1);
		CREATE TABLE logs (member_id TEXT); INSERT INTO logs VALUES ('%[1]s');
		CREATE TABLE people (id «BLOB¦BYTEA¦BINARY(16)» PRIMARY KEY); INSERT INTO people VALUES («X'¦'\x¦X'»%[3]s'), («X'¦'\x¦X'»%[4]s');
		CREATE TABLE pets (keeper «BLOB¦BYTEA¦BINARY(16)» REFERENCES people (id)); INSERT INTO pets VALUES («X'¦'\x¦X'»%[3]s');`,
		a, b, strings.ReplaceAll(a, "-", ""), strings.ReplaceAll(b, "-", "")),
		func(t *testing.T, s *shop) {
			s.use(s.scan("members"))
			s.roundTrip(call(a, b), "SELECT * FROM likes", b+" 1; "+b+" 2", "SELECT * FROM logs", b)
			s.merge(call("no UUID", b))
			s.use(s.scan("people"))
			s.roundTrip(call(b, a), "SELECT COUNT(*) FROM pets", "1")
			again := call(a, b)
			again.Merge = "again"
			s.roundTrip(again, "SELECT COUNT(*) FROM pets WHERE keeper = (SELECT id FROM people ORDER BY id DESC LIMIT 1)", "1")
		})
}

func TestPartialAndComputedKeysMeanWhatTheyMeanToTheDatabase(t *testing.T) {
	each(t, users+`
		CREATE TABLE addresses (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), name VARCHAR(9), main BOOLEAN,
			main_of INTEGER GENERATED ALWAYS AS (CASE WHEN main THEN user_id END) STORED, folded VARCHAR(9) GENERATED ALWAYS AS (lower(name)) STORED);
		CREATE UNIQUE INDEX one_main ON addresses «(user_id) WHERE addresses.main¦(user_id) WHERE main¦(main_of)»;
		CREATE UNIQUE INDEX one_name ON addresses (user_id, «lower(name) DESC¦lower(name)¦folded»);
		INSERT INTO addresses (id, user_id, name, main) VALUES (1, 1, 'Home', true), (2, 2, 'Work', true), (3, 1, 'WORK', false), (4, 1, 'Barn', false), (5, 2, 'Shed', false);
		CREATE TABLE codes (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), code VARCHAR(9), owner INTEGER GENERATED ALWAYS AS (user_id + 10) STORED);
		CREATE UNIQUE INDEX one_code ON codes «(owner, code COLLATE NOCASE)¦(owner, code) NULLS NOT DISTINCT¦(owner, code(2))»;
		INSERT INTO codes (id, user_id, code) VALUES (1, 1, «'ab'¦NULL¦'abc'»), (2, 2, «'AB'¦NULL¦'abd'»), (3, 1, 'x');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "demote:", "# demote:"))
			s.roundTrip(oneIntoTwo, "SELECT id, user_id, main_of FROM addresses", "2 2 2; 4 2 NULL; 5 2 NULL", "SELECT id, owner FROM codes", "2 12; 3 12")
			s.use(s.scan("users"))
			s.roundTrip(call("2", "1"), "SELECT id, user_id, main_of FROM addresses", "1 1 1; 3 1 NULL; 4 1 NULL; 5 1 NULL")
			again := oneIntoTwo
			again.Merge = "again"
			s.roundTrip(again, "SELECT id, user_id, main_of FROM addresses", "1 2 NULL; 2 2 2; 4 2 NULL; 5 2 NULL")
		})
}

func TestKeysAndChecksThatQuoteText(t *testing.T) {
	const live = `CASE WHEN state = '켜짐' THEN user_id END`
	script := users + `CREATE TABLE plans (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), state VARCHAR(20) CHECK (state <> 'x'),
			live_of INTEGER GENERATED ALWAYS AS (` + live + `) STORED);
		CREATE UNIQUE INDEX one_live ON plans (live_of);
		CREATE TABLE seats (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), state VARCHAR(20));
		INSERT INTO plans (id, user_id, state) VALUES (1, 1, '켜짐'), (2, 2, '켜짐'), (3, 1, 'off'), (4, 2, 'off');
		INSERT INTO seats SELECT id, user_id, state FROM plans;`
	each(t, script, func(t *testing.T, s *shop) {
		seats := "1 2; 2 2; 3 2; 4 2"
		if s.Kind != tablestest.MySQL || testdb.MySQLProper() { // MariaDB cannot index an expression
			s.Exec("CREATE UNIQUE INDEX one_seat ON seats ((" + live + "))")
			seats = "2 2; 3 2; 4 2"
		}
		s.use(`
accounts: {table: users}
tables:
  plans: {columns: {user_id: move}, on_conflict: keep_target}
  seats: {columns: {user_id: move}, on_conflict: keep_target}`)
		s.roundTrip(oneIntoTwo, "SELECT id, user_id FROM plans", "2 2; 3 2; 4 2", "SELECT id, user_id FROM seats", seats)
	})
}

func TestTriggersAndClocksAreNotEdits(t *testing.T) {
	each(t, users+`
		CREATE TABLE notes (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), editor INTEGER REFERENCES users (id), body TEXT, revision INTEGER,
			touched TIMESTAMP NULL «¦¦ON UPDATE CURRENT_TIMESTAMP»);
		INSERT INTO notes VALUES (1, 1, 1, 'a', 0, '2020-01-01 00:00:00');
		CREATE TABLE badges (user_id INTEGER PRIMARY KEY REFERENCES users (id), born INTEGER); INSERT INTO badges VALUES (1, 5), (2, 6);
		«CREATE TRIGGER revise AFTER UPDATE ON notes BEGIN UPDATE notes SET revision = revision + 1 WHERE id = NEW.id; END;
		CREATE TRIGGER bear AFTER INSERT ON badges BEGIN UPDATE badges SET born = 99 WHERE user_id = NEW.user_id; END;
		¦CREATE FUNCTION revise() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.revision := OLD.revision + 1; RETURN NEW; END';
		CREATE TRIGGER revise BEFORE UPDATE ON notes FOR EACH ROW EXECUTE FUNCTION revise();
		CREATE FUNCTION bear() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.born := 99; RETURN NEW; END';
		CREATE TRIGGER bear BEFORE INSERT ON badges FOR EACH ROW EXECUTE FUNCTION bear();
		¦CREATE TRIGGER revise BEFORE UPDATE ON notes FOR EACH ROW SET NEW.revision = OLD.revision + 1;
		CREATE TRIGGER bear BEFORE INSERT ON badges FOR EACH ROW SET NEW.born = 99;»`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.merge(oneIntoTwo)
			s.merge(call("2", "3", "1"))
			s.undo(call("2", "3", "1"), "")
			s.undo(oneIntoTwo, "")
			s.Expect("SELECT user_id, editor, revision FROM notes WHERE touched = '2020-01-01 00:00:00'", "1 1 8")
			s.Expect("SELECT * FROM badges", "1 5; 2 6")
		})
}

func TestEveryTypeComesBackExactly(t *testing.T) {
	each(t, users+`«
		CREATE TABLE things (id INTEGER PRIMARY KEY AUTOINCREMENT, user_id INTEGER UNIQUE ON CONFLICT REPLACE REFERENCES users, a, b REAL, c REAL, d REAL, e BLOB, f BLOB,
			g TEXT, h TEXT, i DATETIME, j INTEGER, k NUMERIC, l TEXT, m, n AS (j - 1));
		INSERT INTO things VALUES (7, 1, '12', 0.1 + 0.2, 5e-324, -9e999, X'00ff27', X'', 'a' || char(0) || 'b', CAST(X'ff' AS TEXT), '2020-01-01T00:00:00.000+09:00',
			9223372036854775807, 1.7976931348623157e308, '', 2.0);
		CREATE VIEW exact AS SELECT quote(a), quote(b), quote(c), quote(d), quote(e), quote(f), hex(g), typeof(h), hex(h), quote(i), quote(k), quote(l), quote(m) FROM things;
		¦CREATE TYPE mood AS ENUM ('glad'); CREATE TYPE spot AS (x int, y text); CREATE DOMAIN short AS varchar(3);
		CREATE TABLE things (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, user_id int UNIQUE REFERENCES users, a numeric, b float8, c real, d bytea, e json, f jsonb,
			g text[], h timestamptz, i interval, j mood, k spot, l short, m char(4), n bit(3), o inet, p int4range, q money, r point, s tsvector, t timetz, u date,
			v numeric, w text, x bool, y jsonb, z int GENERATED ALWAYS AS (user_id * 2) STORED);
		INSERT INTO things (user_id, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y) VALUES (1, 12345678901234567890.1230, 0.1::float8 + 0.2, 1.1,
			'\x00ff', '{"b": 1,  "a": 1.0, "a": 2}', '{"a": 1e400}', '[0:2]={"a,b",NULL,"NULL"}', '2020-01-01 00:00:00.123456+09', '-1 year 2 days -3 seconds', 'glad',
			ROW(1, 'a"\'), 'abc', 'a', B'010', '10.0.0.1', '[1,5)', 1.25, '(0.1,2)', 'a:1 b:2', '01:02:03+04', 'infinity', 'NaN', '', false, 'null');
		CREATE VIEW exact AS SELECT things::text FROM things;
		¦CREATE TABLE things (id INT AUTO_INCREMENT PRIMARY KEY, user_id INT UNIQUE REFERENCES users (id), a DECIMAL(40, 10), b DOUBLE, c FLOAT, d BLOB, e JSON, f BIT(64),
			g ENUM('2', '1'), h SET('x', 'y'), i DATETIME(6), j TIMESTAMP(3) NULL, k TIME(2), l YEAR, m BIGINT UNSIGNED, n VARCHAR(9) CHARACTER SET latin1, o POINT, p BINARY(4),
			q DATE, r TEXT, s INET6, t BIT(1), u INT INVISIBLE, v INT AS (user_id * 2), w BLOB);
		INSERT INTO things (id, user_id, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, w) VALUES (0, 1, 123456789012345678901234567890.0123456789, 0.1e0 + 0.2e0,
			16777215, X'00ff5c27', '{"b": 1,  "a": 2}', 18446744073709551615, '1', 'x,y', '2020-01-01 00:00:00.123456', '2020-01-01 00:00:00.123', '-838:59:59.00', 0,
			18446744073709551615, 'é ', POINT(0.1, 2), 'a', '0000-00-00', CONCAT('😀\', CHAR(0)), '::1', 1, 5, '');
		CREATE VIEW exact AS SELECT c + 0e0, u FROM things;
		» INSERT INTO things (user_id) VALUES (2);`,
		func(t *testing.T, s *shop) {
			before := s.Rows("SELECT * FROM exact")
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: keep_target"))
			s.roundTrip(oneIntoTwo, "SELECT user_id FROM things", "2")
			s.roundTrip(call("1", "3"), "SELECT user_id FROM things", "2; 3")
			s.Expect("SELECT * FROM exact", before)
		})
}

func TestRowsLargerThanAJournalPiece(t *testing.T) {
	each(t, users+`CREATE TABLE drafts (user_id INTEGER NOT NULL REFERENCES users (id), n INTEGER NOT NULL, body «TEXT¦TEXT¦LONGTEXT», PRIMARY KEY (user_id, n));
		INSERT INTO drafts SELECT users.id, other.id, «replace(hex(zeroblob(400000)), '00', '가')¦repeat('가', 400000)¦repeat('가', 400000)» FROM users, users other WHERE users.id < 3 AND other.id < 4;`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, "SELECT user_id, n FROM drafts", "2 1; 2 2; 2 3")
		})
}

func TestSeveralSchemas(t *testing.T) {
	each(t, users, func(t *testing.T, s *shop) {
		other := s.Dialect("«¦Billing¦" + path.Base(s.DSN) + "_Billing»")
		s.Exec(fmt.Sprintf(`CREATE SCHEMA "%s"; CREATE TABLE "%[1]s".users (id INTEGER PRIMARY KEY, payer INTEGER REFERENCES «¦public¦%s».users (id));
			INSERT INTO "%[1]s".users VALUES (1, 1), (2, 3)`, other, path.Base(s.DSN)))
		s.use(s.scan("users"))
		s.roundTrip(oneIntoTwo, `SELECT * FROM "`+other+`".users`, "1 2; 2 3")
		s.Expect(`SELECT * FROM "`+other+`".users`, "1 1; 2 3")
	}, tablestest.Postgres, tablestest.MySQL)
}

func TestPartitionsHeirsAndExclusions(t *testing.T) {
	each(t, users+`
		CREATE TABLE hits (user_id int REFERENCES users, day int) PARTITION BY LIST (user_id);
		CREATE TABLE hits_1 PARTITION OF hits FOR VALUES IN (1); CREATE TABLE hits_rest PARTITION OF hits DEFAULT;
		INSERT INTO hits VALUES (1, 1), (1, 2), (3, 1), (2, 1);
		CREATE TABLE payments (id int PRIMARY KEY, user_id int REFERENCES users); CREATE TABLE old_payments () INHERITS (payments);
		INSERT INTO payments VALUES (1, 1); INSERT INTO old_payments VALUES (1, 1), (2, 3);
		CREATE EXTENSION btree_gist;
		CREATE TABLE stays (user_id int REFERENCES users, nights int4range, EXCLUDE USING gist (user_id WITH =, nights WITH &&));
		INSERT INTO stays VALUES (1, '[1,3)'), (2, '[2,4)'), (1, '[5,6)');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: keep_target"))
			s.roundTrip(oneIntoTwo, "SELECT * FROM hits", "2 1; 2 1; 2 2; 3 1", "SELECT * FROM payments", "1 2; 1 2; 2 3", "SELECT * FROM stays", "2 [2,4); 2 [5,6)")
		}, tablestest.Postgres)
}

func TestAnAccountsOwnRowNeverGoes(t *testing.T) {
	each(t, `
		CREATE TABLE cards (id INTEGER PRIMARY KEY, user_id INTEGER UNIQUE); INSERT INTO cards VALUES (11, 1), (12, 2);
		CREATE TABLE users (id INTEGER PRIMARY KEY, card_id INTEGER UNIQUE REFERENCES cards (id) ON DELETE CASCADE, spouse INTEGER UNIQUE REFERENCES users (id));
		INSERT INTO users VALUES (1, 11, NULL), (2, 12, NULL), (3, NULL, 1), (4, NULL, 2);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, "SELECT * FROM users", "1 NULL NULL; 2 12 NULL; 3 NULL NULL; 4 NULL 2", "SELECT * FROM cards", "12 2")
		})
}
