// A document as the sections that its headings start.
import type { Result } from '../model/result.ts';
import { buildJoinedText } from './joined-text.ts';
import { buildMergedBlocks, getHeadingLevel, type MergedBlock, splitByMember } from './merged-blocks.ts';

export interface Section {
  /** From 1; 0 for the text before the first heading. */
  level: number;
  title: string;
  /** The heading and everything up to the next heading that is not deeper. */
  blocks: MergedBlock[];
}

/** In reading order, so a section comes before its subsections. */
export function buildSections(result: Result): Section[] {
  const sections: Section[] = [];
  for (const member of splitByMember(result)) {
    let open: Section[] = [];
    for (const mergedBlock of buildMergedBlocks(member, false)) {
      const level = getHeadingLevel(mergedBlock);
      if (level || open.length === 0) {
        const title = level ? buildJoinedText(mergedBlock).text.replaceAll('\n', ' ') : (mergedBlock.memberName ?? '');
        const section = { level, title, blocks: [] };
        open = [...open.filter((parent) => parent.level > 0 && parent.level < level), section];
        sections.push(section);
      }
      for (const section of open) section.blocks.push(mergedBlock);
    }
  }
  return sections;
}

/** `result` with only the blocks of `section`, and the pages that they are on. */
export function selectSection(result: Result, section: Section): Result {
  const selected = new Set(section.blocks.flatMap(({ parts }) => parts.map(({ block }) => block)));
  const pages = result.pages.map((page) => ({ ...page, blocks: page.blocks.filter((block) => selected.has(block)) }));
  return { ...result, pages: pages.filter(({ blocks }) => blocks.length > 0) };
}
