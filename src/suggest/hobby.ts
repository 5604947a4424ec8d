// What character sheets usually have, and the words that games use for it. No other file knows these words.
import { cachedByText } from "../notes/cached.ts";
import { nameId } from "../notes/names.ts";

/** Something that sheets usually have. Its first name is the usual one. */
export interface Thing {
  /** A `pick` is one of some options, a `trait` is a word from a table, and a `fact` is any short text. */
  readonly kind: "score" | "pick" | "trait" | "number" | "list" | "fact";
  readonly names: readonly string[];
}

const THINGS: Thing[] = [];

function thing(kind: Thing["kind"], names: string): Thing {
  THINGS.push({ kind, names: names.split(/,\s+/) });
  return THINGS.at(-1) as Thing;
}

/** Several things, with ";" between them. */
const things = (kind: Thing["kind"], all: string): Thing[] =>
  all.split(/;\s+/).map((each) => thing(kind, each));

/** The scores that usually add to hit points, and to armour. */
export const [HARDINESS, NIMBLENESS] = things("score", "Constitution, CON; Dexterity, DEX") as [Thing, Thing];
things(
  "score",
  `Strength, STR; Intelligence, INT; Wisdom, WIS; Charisma, CHA, CHR; Willpower, WIL, Will; Agility, AGI; Presence, PRE;
  Toughness; Might; Brawn; Wits; Intellect; Mind; Body; Spirit; Soul; Heart; Grace; Finesse; Power, POW; Endurance, END;
  Education, EDU; Cunning; Empathy; Smarts; Vigor; Insight; Prowess; Resolve; Instinct; Knowledge; Charm; Fortitude;
  Awareness; Reflexes; Personality; Social Standing, SOC; Control, CTRL; Perception; Vitality; Intuition`,
);

/** The picks that give a character its own features. */
export const CALLINGS = things(
  "pick",
  `Class, Character Class, Character Type; Race, Ancestry, Species, Kin, Kindred, Lineage; Archetype; Playbook; Calling`,
) as [Thing, Thing, ...Thing[]];
export const [CLASS, PEOPLE] = CALLINGS;
export const [BACKGROUND, ALIGNMENT] = things("pick", "Background; Alignment") as [Thing, Thing];

/** Options that many games have. A collection with two of them is likely the pick's own. */
export const USUAL_OPTIONS = new Map(
  (
    [
      [
        CLASS,
        "Fighter Warrior Cleric Priest Wizard Mage Magic-User Thief Rogue Ranger Paladin Bard Druid Barbarian",
      ],
      [PEOPLE, "Human Elf Dwarf Halfling Gnome Orc"],
      [ALIGNMENT, "Lawful Neutral Chaotic Law Chaos Good Evil"],
    ] as const
  ).map(([pick, names]) => [pick, names.split(" ")]),
);
things(
  "pick",
  `Career, Past Career, Failed Career; Profession; Occupation; Vocation; Heritage; Culture; Homeland; Origin;
  Community; Faction; Deity, God; Religion; Guild; Clan; Role; Subclass; Upbringing`,
);
things(
  "trait",
  `Physique, Build; Face; Skin; Hair; Eyes; Clothing, Clothes; Virtue; Vice; Speech; Misfortune; Reputation; Appearance;
  Mannerism; Quirk; Flaw; Ideal; Bond; Motivation; Goal; Drive; Trinket; Keepsake; Patch; Demeanor; Physical Detail; Omen`,
);

export const HP = thing(
  "number",
  "HP, Hit Points, Hitpoints, Hit Protection, Hit Point Maximum, Health, Health Points",
);
export const AC = thing("number", "AC, Armor Class");
export const LEVEL = thing("number", "Level");
export const XP = thing("number", "XP, Experience Points, Experience, EXP");
export const PROFICIENCY = thing("number", "Proficiency Bonus");
export const MONEY = thing(
  "number",
  `Gold, Gold Pieces, Gold Coins, GP, Silver, Silver Pieces, Silver Coins, Silver Pennies, SP, Copper, Copper Pieces, Coins,
  Money, Wealth, Credits, Cash, Funds, Dollars`,
);
export const [DEFENCE, INITIATIVE, SPEED, SLOTS] = things(
  "number",
  `Defense; Initiative; Speed, Base Speed, Movement, Movement Speed, Movement Rate;
  Inventory Slots, Item Slots, Gear Slots, Slots`,
) as [Thing, Thing, Thing, Thing];
things(
  "number",
  `Carrying Capacity; Age; Attack Bonus, Base Attack Bonus, BAB, To Hit; THAC0; Stamina; Luck, Luck Points; Sanity; Stress;
  Grit; Mana, MP, Magic Points; Wounds; Evasion; Fate Points; Hero Points`,
);

export const HIT_DIE = thing("fact", "Hit Die, Hit Dice, HD, Hit Point Die, Hit Point Dice");
export const NAME = thing("fact", "Name, Character Name");
export const SAVES = thing("fact", "Saving Throw Proficiencies, Saving Throws, Saves");
export const REQUIREMENTS = thing(
  "fact",
  "Requirements, Prerequisites, Minimum Scores, Ability Requirements",
);
things("fact", "Size; Damage, Attack Damage, Damage Die; Title; Prime Requisite, Primary Ability");

export const GEAR = thing(
  "list",
  "Gear, Equipment, Items, Possessions, Belongings, Inventory, Kit, Loadout, Trappings",
);
export const LANGUAGES = thing("list", "Languages, Native Languages, Known Languages");
export const FEATURES = thing(
  "list",
  "Features, Class Features, Special Abilities, Class Abilities, Special",
);
export const SPELLS = thing("list", "Spells, Spells Known, Prepared Spells");
things(
  "list",
  "Skills, Skill Proficiencies; Talents; Feats; Tools, Tool Proficiencies; Cantrips, Cantrips Known; Moves; Foci, Focus",
);

let byName: ReadonlyMap<string, Thing> | undefined;

// The words around a name that leave it the same thing: "Starting HP", "Hit Points at 1st Level", "Item A".
const AROUND =
  /^\W*(?:(?:your|the|starting|initial|base|max|maximum|character|standard)\.? )*|(?: (?:at (?:1st|first) level|at level 1|scores?|[A-D1-4]|\(.*\)))+$/gi;

/** What a name usually means. */
export const thingCalled = cachedByText((name): Thing | undefined => {
  byName ??= new Map(
    THINGS.flatMap((each) => each.names.map((own) => [nameId(own), each] as const)).reverse(),
  );
  return byName.get(nameId(name)) ?? byName.get(nameId(name.replace(AROUND, "")));
});

export const ALL_NAMES = THINGS.flatMap(({ names }) => names);

/** What the scores are called together. */
export const SCORES = /\b(?:abilit(?:y|ies)|attributes?|stats?|statistics|characteristics?|scores?)\b/i;
export const USUAL_SIX = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"];
export const SCORE_TITLES = ["Ability Scores", "Attributes", "Abilities", "Stats", "Characteristics"];
export const DERIVED_TITLES = ["Stats", "Attributes", "Statistics", "Values", "Characteristics"].flatMap(
  (name) => ["Derived", "Secondary", "Additional"].map((kind) => `${kind} ${name}`),
);
export const MODIFIER = /\b(?:modifiers?|mods?|bonus(?:es)?|adjustments?)\b/i;

// "At 3rd level", "Tier 2", "Tier III", "Level 5: Extra Attack", "Higher Tier Heroes".
export const LATER_LEVEL =
  /\b(?:(?:level|tier) (?:(?![01]\b)\d+|II+|IV)|(?:(?!1st)\d+(?:st|nd|rd|th)|higher)[ -](?:level|tier)s?)\b/i;

/** What happens to a number once the game has begun. */
export const IN_PLAY = /\b(?:heal(?!th)|regain|restor|recover|damage|rest\b|lose|temporary)/i;

/** A field that says what an option may use, and not what it has. */
export const ALLOWED = /^(?:armou?r|weapons?|shields?)\b/i;
/** The things that change a character's armour. */
export const ARMOUR = [
  "armor",
  "armour",
  "mail",
  "chainmail",
  "plate",
  "leather",
  "chain",
  "shield",
  "gambeson",
];
export const UNARMOURED = /\b(?:unarmou?red|(?:no|without|not wearing)(?: any)? armou?r)\b/i;
export const SHOPS = [
  "Equipment",
  "Gear",
  "Adventuring Gear",
  "Weapons and Armor",
  "Weapons",
  "Armor",
  "Items",
  "Marketplace",
];

/** A field or section that is about the note, or about later play, and belongs on no sheet. */
export const NOT_FOR_THE_SHEET =
  /^(?:title|name|layout|(?:grand )?parent|tags?|alias(?:es)?|css\w*|nav.*|permalink|slug|order|weight|id|type|(?:\w+ )?(?:date|version)|created|updated|modified|status|author|source|page|draft|publish|has .*|.*image|description|summary|notes?|overview|introduction|general|examples?|quick build|max(?:imum)? level|.*\b(?:level(?:l?ing)? up|progression|advancement|multi-?class\w*|per level|higher levels?|after reaching|stronghold)\b.*)$/i;

/** A field that describes a class or people as a whole, and no one character. */
export const LORE =
  /\b(?:average|typical|colou?rs|life ?span|height|weight|characteristics|complexity|difficulty|role|appeal|play ?style|capstone)\b/i;

// The chapter that has the steps, in a rulebook with none on creation.
export const CHARACTERS = /^[\W\d]*(?:the |your |player )?(?:characters?|adventurers|heroes)$/i;

// In a whole rulebook: "Rolling stats", "Choose a class", "Starting gear". Not "Rolling initiative".
export const STEP_TITLE =
  /^\W*(?:\d+\W+)?(?:starting\b|(?:roll|choos|pick|select|determin|generat|buy|assign)\w* .*\b(?:stats?|scores?|abilities|attributes|class|race|background|equipment|gear|hit points|hp|alignment|name)\b)/i;

// The name of a note or folder that a character is likely made from.
export const SHEET_WORDS =
  /class|race|ancestr|species|origin|heritage|kin\b|culture|background|career|calling|profession|playbook|archetype|abilit|attribute|stat(?:s|istic)|skill|feat|talent|trait|equipment|gear|weapon|armou?r|wealth|language|alignment|character|spell.?list|spells$|name/i;

// The name of a note, folder or section that no character is made from.
export const NOT_FOR_PLAYERS =
  /\b(?:bestiary|monsters?|creatures|vehicles|npcs?|adversar\w+|enem(?:y|ies)|encounters?|archived?|old(?![ -]?school)|deprecated|drafts?|templates?|change ?log|licen[cs]e|contributing|readme|sessions?|adventures|campaigns?|gms?|referees?|game ?masters?)\b/i;
