// The lexicon: every class of words that the grammar or the binder knows. Patterns are in the notation of pattern.ts.
import { wordSet } from "../../notes/words/common.ts";

export const CHARACTER = "([player] character~|pc~|adventurer~|hero~|player~)";

/** Whoever the rules speak to. */
export const YOU = `(you/they/everyone/everybody|[each/every/all/the/a/any/your/their] [new/starting/beginning] ${CHARACTER})`;

export const GM = "(the/your (gm|dm|gamemaster|game master|referee|narrator))";
export const YOUR = `(your/their/its/his/her|his or her|[each/every/the/a/your/their] [new] ${CHARACTER} ('s|')|pcs)`;

/** What may stand before a name. */
export const THE = `[${YOUR} [own]|the/a/an]`;

export const IS = "(is/are|will be)";
export const ROLL = "(roll~|throw~|rolling)";
export const CHOOSE = "(choose~|pick~|select~|decide~ on/upon)";
export const RECORD =
  "(record~|note~ [down]|write~ [down/in]|mark~ [down]|fill in|calculate~|compute~|work out)";
export const MOST = "(highest/higher/best/better/greatest/greater/largest/larger/top)";
export const LEAST = "(lowest/lower/worst/worse/least/lesser/smallest/smaller)";
/** What may follow an amount. */
export const UNIT = `[point~|slot~|year~ [old]|feet|ft [.]|'|metres|meters|[in] (gp/sp/cp|gold/silver/copper [pieces|coins]|coins|credits)]`;
export const LIST_SEPARATOR = "(,|[,] (and|as well as|plus|along with))";
export const OR_SEPARATOR = "(,|[,] or|/)";

/** Words for "one of the scores", whatever the game calls them. */
export const SCORE_WORDS = wordSet(
  "attribute ability stat score statistic characteristic result value them number",
);

/** What games have lists of. Such a thing is picked, so it is neither a number nor a piece of gear. */
export const PICKED = wordSet("ancestry background class feat race skill spell talent trait");

/** Labels and titles over a part of a rule. Such a word is no option, and names no number. */
export const PARTS_OF_A_RULE = wordSet(`
  overview introduction summary description detail note tip example rule formula calculation cost limit prerequisite
  requirement restriction effect benefit`);

/** Words that are never part of an unquoted name. */
export const NEVER_IN_A_NAME = wordSet(`
  a an the yourself themselves your their its his her our my you they it them we i he she this that these those each every all any
  some no not none both either neither another other others and or but nor then if unless when whenever while
  until after before once twice thrice again instead only also too as at by for from in into of on onto to with
  without within per than so is are was were be been being has have had do does can could may might must should
  would which who whom whose what whichever how there here plus minus times equal equals half double more less
  fewer higher lower highest lowest below above following up down out off over under using including except
  depending according based determined rounded rounding otherwise later now always never just about among
  between during through via one two three four five six seven eight nine ten eleven twelve 's x next same
  allowed permitted own fine okay welcome along rolled afterwards afterward yet already everything anything something somewhere different such straight because since many few several written listed noted gathered given shown found described
  etc daily overnight tomorrow`);

/** Verbs of the rules. They are part of a name only with a capital, and not at the start of a sentence. */
export const RULE_VERBS = wordSet(`
  roll choose pick select add subtract increase reduce raise gain gains get gets take start starts begin begins
  grant grants give gives offer offers contain contains know knows speak speaks keep drop swap assign allocate
  determine determines reroll round ignore use see rolls lists chooses selects tells buy purchase spend write multiply divide rolling table tables chart charts list column
  calculate compute describe decide distribute generate`);

/** Verbs that order a change to the sheet, wherever they stand. */
export const RULE_ORDERS = wordSet(`
  roll reroll re-roll add subtract increase reduce decrease raise lower gain lose choose pick select assign allocate
  distribute swap halve double multiply divide spend buy purchase pay ignore round drop keep take set determine generate
  calculate compute record apply start begin receive get replace remove discard treat learn`);

/** Verbs that give any order, where they open a sentence in a step. */
export const ORDERS: ReadonlySet<string> = new Set([
  ...RULE_ORDERS,
  ...wordSet(`
  write note mark fill name describe decide create make give use consult look ask work discuss tell draw flip figure
  check show run go do put list copy find invent imagine think come answer introduce agree repeat follow refer talk let
  split place arrange equip count total compare`),
]);

/** Words that may stand before an order. */
export const LEADING = wordSet(
  "then next first finally also now lastly optionally simply always never not do additionally , either and but",
);

/** Words that open a clause, after which an order may follow. */
export const OPENS_CLAUSE = wordSet(
  "if unless when for to with once after before in as from using otherwise finally next then lastly",
);

/** Those whom the rules speak to, and what they are said to do. */
export const SUBJECTS = wordSet(
  "you they player players character characters pc pcs everyone adventurer adventurers hero heroes",
);
export const DUTIES = wordSet(`
  must should need needs gain gains get gets start starts begin begins receive receives roll rolls choose chooses pick
  picks select selects add adds lose loses know knows make makes become becomes`);

/** Words for a change to a number. */
export const CHANGES = wordSet(`
  add adds added subtract subtracted increase increases increased reduce reduces reduced decrease decreases raise raises
  lower lowers gain gains lose loses double doubles doubled halve halves halved half swap swaps equal equals modified
  modifies adjust adjusted adjusts penalty bonus reroll improve improves improved improvement improvements change changes
  multiply multiplied triple tripled twice plus minus exceed instead`);

/** Words with which a sentence qualifies the rule before it. */
export const QUALIFYING = wordSet(`
  reroll rerolls rerolled re-roll ignore round rounded max maximum min minimum instead however except subtract halve
  double triple multiply drop keep cap capped exceed add adds modifier column higher lower twice only unless`);

/** Words that keep a sentence from holding for everyone, and those among them that open a condition. */
export const HEDGES = wordSet(`
  if unless when should may might can could optional optionally instead alternatively either choose pick select or not
  never only permission monster monsters npc npcs hireling hirelings`);
export const OPENING_HEDGES = wordSet("if unless when should optional optionally otherwise for with");

/** A verb that tells a story. Rules are in the present tense. */
export const PAST_TENSE = /^(?:had|grew|were|was|made|knew|became|took|\w{2,}[^e]ed)$/;

/** Stretches of play. */
export const PERIODS = wordSet("session scene encounter day adventure chapter");

/** Kinds of gear that a rule may speak of with no verb. */
export const CARRIED = wordSet("shield helmet helm armor weapon");

/** Words that show a run of words to be more than a thing, anywhere in it or at its start. */
export const NEVER_IN_A_THING = wordSet(`
  if unless per each every instead when whenever until equal equals may must can not no you they roll choose pick
  select add subtract increase reduce then but is are rolling decided determined lists says depending according plus times either both whichever bonus penalty
  never maybe during daily example
  ; : . ! ? + = "`);
export const NEVER_FIRST = wordSet(
  "starting between about around from your their its this that these those it them some any all up of to with by as at on in - minus less half measure need needs have has get gets gain gains know knows start starts result results total coinage currency double triple none nothing no (",
);

/** Words that leave it to the player to say which thing is meant. */
export const OPEN_ENDED = wordSet(
  "or such choice choosing based worth pertaining related about random other another additional items",
);

/** The meaning of a phrase whose fixed words add nothing to what stands in its one gap. */
export const itself = <T>(value: T): T => value;
